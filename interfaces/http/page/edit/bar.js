// Editing is a mode: the button that enters it, and the bar that shows while it lasts.

import { byId } from "../parts/dom.js";
import { isTyping, undoKey } from "../shell/presses.js";
import { here } from "../shell/place.js";
import { session, setEditing } from "../shell/session.js";
import { latest } from "../shell/timing.js";
import { groupDialog } from "./group.js";
import { nextSteps, reverse } from "./undo.js";

const STEPS = ["undo", "redo"];

let stepping = false;

const mayStep = () => session.editing && session.isEditor;

function note() {
  if (session.isEditor) return `Editing as ${session.server.author}. Changes are saved at once.`;
  return "You can request changes. An editor has to accept each one.";
}

export const showEditBar = latest(async (signal) => {
  const { editing, isEditor, mayChange } = session;
  byId("edit").hidden = !mayChange;
  byId("edit").textContent = editing ? "Done" : isEditor ? "Edit" : "Suggest";
  byId("edit").classList.toggle("primary", editing);
  byId("edit-bar").hidden = !editing;
  if (editing) byId("edit-note").textContent = note();
  for (const name of STEPS) byId(name).hidden = !isEditor;
  if (!mayStep()) return;
  const next = await nextSteps(signal);
  for (const name of STEPS) {
    byId(name).ariaDisabled = !next[name];
    byId(name).title = next[name]?.summary ?? `Nothing to ${name}`;
  }
});

/** `name` is `undo` or `redo`. The history is read anew, since another tab may have moved it. */
async function take(name) {
  if (stepping || !mayStep()) return;
  stepping = true;
  try {
    const edit = (await nextSteps())[name];
    if (edit) await reverse(edit);
  } finally {
    stepping = false;
  }
}

export function startEditBar() {
  byId("edit").addEventListener("click", () => setEditing(!session.editing));
  byId("new-group").addEventListener("click", () => groupDialog());
  for (const name of STEPS) byId(name).addEventListener("click", () => take(name));
  addEventListener("keydown", (event) => {
    const name = undoKey(event);
    const forText = isTyping(event) || here().view === "write" || document.querySelector("dialog");
    if (!name || forText || !mayStep()) return;
    event.preventDefault();
    take(name);
  });
}
