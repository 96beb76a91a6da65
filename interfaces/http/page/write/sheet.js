// The sheet that the writer types on: a text area, with a highlight behind it and its own undo.

import { put, tags } from "../parts/dom.js";
import { undoKey } from "../shell/presses.js";
import { Steps } from "./steps.js";

const { div, mark, textarea } = tags;

const RUNS = /^(insertText|insertCompositionText|deleteContent)/; // Input that joins into steps.

/** It sends `change` when the writer changes its text, `adopt`, and `move` for each new spot. */
export class Sheet extends EventTarget {
  steps = new Steps();
  field = textarea({
    id: "text",
    dir: "auto",
    "aria-label": "Your text",
    placeholder: "Type or paste a text.",
  });
  #copy = div({ id: "highlight", dir: "auto", "aria-hidden": "true" }); // It lies under the field.
  node = div({ class: "sheet" }, this.#copy, this.field);
  #cursorAfterInput = -1;

  constructor(text) {
    super();
    const { field } = this;
    field.value = text;
    field.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    field.addEventListener("input", () => this.#changed());
    field.addEventListener("compositionstart", () => this.steps.close());
    field.addEventListener("scroll", () => (this.#copy.scrollTop = field.scrollTop));
    document.addEventListener("selectionchange", () => this.dispatchEvent(new Event("move")));
  }

  /** The text, and where the selection starts and ends. */
  get spot() {
    const { value, selectionStart, selectionEnd } = this.field;
    return { text: value, start: selectionStart, end: selectionEnd };
  }

  get #state() {
    return { text: this.field.value, cursor: this.field.selectionEnd };
  }

  #beforeInput(event) {
    const { inputType, data, isComposing } = event;
    const step = { historyUndo: "undo", historyRedo: "redo" }[inputType];
    if (step) {
      event.preventDefault();
      return this.take(step);
    }
    const { text, start, end } = this.spot;
    const moved = start !== end || end !== this.#cursorAfterInput;
    const startsWord = /\S/.test(data ?? "") && /\s/.test(text[end - 1] ?? "");
    if (!isComposing && (moved || startsWord)) this.steps.close();
    this.steps.note(this.#state, inputType.match(RUNS)?.[0]);
  }

  #changed(type = "change") {
    this.#cursorAfterInput = this.field.selectionEnd;
    this.dispatchEvent(new Event(type));
    this.dispatchEvent(new Event("move"));
  }

  #show({ text, cursor }, type) {
    const { scrollTop } = this.field;
    this.field.value = text;
    this.field.setSelectionRange(cursor, cursor);
    this.field.scrollTop = scrollTop;
    this.revealCursor();
    this.#changed(type);
  }

  /** One step, whose undo leaves the cursor after what it restores. */
  replace(start, end, replacement) {
    const text = this.field.value;
    this.steps.note({ text, cursor: end });
    this.#show({
      text: text.slice(0, start) + replacement + text.slice(end),
      cursor: start + replacement.length,
    });
  }

  /** Take over a text that was written elsewhere. */
  adopt(text) {
    this.steps.note(this.#state, "adopt");
    this.#show({ ...this.#state, text }, "adopt");
  }

  /** `name` is `undo` or `redo`. */
  take(name) {
    const state = this.steps.take(name, this.#state);
    if (state) this.#show(state);
  }

  /** Take the keys for undo and redo anywhere within `node`. */
  takeUndoKeys(node) {
    node.addEventListener("keydown", (event) => {
      const name = undoKey(event);
      if (!name) return;
      event.preventDefault();
      this.field.focus();
      this.take(name);
    });
  }

  highlight(start, end) {
    const text = this.field.value;
    // Without the space, a last empty line would have no height.
    put(
      this.#copy,
      end !== undefined && [
        text.slice(0, start),
        mark(text.slice(start, end)),
        `${text.slice(end)} `,
      ],
    );
    this.#copy.scrollTop = this.field.scrollTop;
  }

  revealCursor() {
    const { field } = this;
    this.highlight(field.selectionEnd, field.selectionEnd);
    const line = this.#copy.querySelector("mark").offsetTop - field.scrollTop;
    if (line < 0 || line > field.clientHeight - 40)
      field.scrollTop += line - field.clientHeight / 2;
    this.highlight();
  }
}
