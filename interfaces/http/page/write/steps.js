// The text's own undo and redo. A step is a word typed, a run of deletions, or one replacement.
//
// The browser's can't serve: it has no way in for a button, and leaves a restored word selected,
// for the next key to erase.

const DEPTH = 300;

/** A state is a `text`, and the `cursor` in it. */
export class Steps {
  undo = [];
  redo = [];
  #open = null; // The kind of input that may still join the last step.

  /** Call this with the state before a change. Changes of one `kind` in a row are one step. */
  note(state, kind = null) {
    if (!kind || kind !== this.#open) this.undo = [...this.undo.slice(1 - DEPTH), state];
    this.redo = [];
    this.#open = kind;
  }

  /** The next change starts a step. */
  close() {
    this.#open = null;
  }

  /** The state to return to from `now`, if any. `name` is `undo` or `redo`. */
  take(name, now) {
    const state = this[name].pop();
    if (state) this[name === "undo" ? "redo" : "undo"].push(now);
    this.close();
    return state;
  }
}
