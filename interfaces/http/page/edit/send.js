// Sending an edit: as a change, or as a request from someone who may only request.
//
// An edit has `steps`, and perhaps where it `leadsTo`: a `term` to show afterwards, and whether
// that should `replace` this place in the browser's history.

import { ask } from "../parts/dialog.js";
import { tags } from "../parts/dom.js";
import { labelled } from "../parts/fields.js";
import { post } from "../shell/api.js";
import { catchUp } from "../shell/live.js";
import { say } from "../shell/notices.js";
import { go } from "../shell/place.js";
import { session } from "../shell/session.js";
import { settings } from "../shell/settings.js";
import { saving, undoAction } from "./undo.js";

const { input, p } = tags;

/** One step of an edit: the name of an endpoint, and its arguments. */
export const step = (name, given) => ({ name, arguments: given });

function send(steps, extras = {}) {
  if (steps.length > 1) return saving(() => post("batch", { edits: steps, ...extras }));
  return saving(() => post(steps[0].name, { ...steps[0].arguments, ...extras }));
}

/** Say what a change did, once the screen shows it. */
export async function announce({ revision, summary }, leadsTo) {
  if (leadsTo) go({ term: leadsTo.term }, leadsTo);
  await catchUp();
  if (revision) say(summary, undoAction(revision));
  else say("The dictionary already says so.");
}

function announceRequest() {
  const action = { label: "See requests", click: () => go({ view: "review" }) };
  say("Your request is sent. Nothing changes until an editor accepts it.", action);
}

/**
 * A dialog as `ask` makes, with a field for the reason. `edit()` makes the edit from its fields.
 * Resolves to whether anything was sent.
 */
export async function editDialog({ edit, content, verb, ...options }) {
  const { isRequester, server } = session;
  const isGuest = isRequester && !server.author;
  const reason = input({ maxlength: 500 });
  const name = input({ maxlength: 60, autocomplete: "name", value: isGuest && settings.name });
  const given = (field) => field.value.trim() || undefined;
  let made, answer;

  async function action() {
    made = edit();
    if (isGuest) settings.name = name.value;
    const extras = { reason: given(reason), author: given(name), request: isRequester };
    if (made.steps.length) answer = await send(made.steps, extras);
  }
  const fields = [
    content,
    labelled("Reason (optional)", reason),
    isGuest && labelled("Your name (optional)", name),
    isRequester && p({ class: "hint" }, "Nothing changes until an editor accepts your request."),
  ];
  await ask({ ...options, content: fields, verb: isRequester ? "Send request" : verb, action });
  // Only now, so that the focus is back on the screen when that is redrawn.
  if (answer && isRequester) announceRequest();
  else if (answer) await announce(answer, made.leadsTo);
  return Boolean(answer);
}

/** Make an edit at once, or ask for the reason to request it. Resolves to whether it was sent. */
export async function quickEdit(title, edit) {
  if (session.isRequester) return editDialog({ title, edit: () => edit });
  await announce(await send(edit.steps));
  return true;
}
