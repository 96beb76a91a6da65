// One press, one action. A double click or a held key acts once, on every control of the page.

const CONTROLS = "a, button, summary, [role=option], [role=button]";

/** The second click would land on whatever the first one has put under the pointer. */
function guardClicks() {
  let onControl = false;
  function guard(event) {
    if (event.detail < 2) {
      if (event.type === "mousedown") onControl = Boolean(event.target.closest(CONTROLS));
    } else if (onControl) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}

export const isTyping = (event) => event.target.matches("input, select, textarea");

/** A held key still moves about, and still types. */
function guardKeys() {
  let held; // The control on which the key went down.
  function guard(event) {
    if (!event.repeat) held = event.target;
    const moves = /^(Arrow|Page|Tab)/.test(event.key);
    const types = isTyping(event) && event.target === held;
    const submits = event.key === "Enter" && !event.target.matches("textarea");
    if (!event.repeat || moves || (types && !submits)) return;
    if (event.key === "Enter" || isTyping(event)) event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", guard, true);
}

/** `undo` or `redo`, if the keys are those for it. */
export function undoKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  return { z: shiftKey ? "redo" : "undo", y: ctrlKey ? "redo" : null }[key.toLowerCase()];
}

export function startPressGuards() {
  guardClicks();
  guardKeys();
  addEventListener("submit", (event) => event.preventDefault());
}
