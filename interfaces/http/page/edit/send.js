// Sending an edit: as a change, or as a request from someone who may only request.

import { ask } from "../parts/dialog.js";
import { tags } from "../parts/dom.js";
import { labelled } from "../parts/fields.js";
import { post } from "../shell/api.js";
import { catchUp } from "../shell/live.js";
import { say, whileSaying } from "../shell/notices.js";
import { go } from "../shell/place.js";
import { session } from "../shell/session.js";
import { settings } from "../shell/settings.js";
import { saving, undoAction } from "./undo.js";

const { input, p } = tags;

/** One step of an edit: the name of an endpoint, and its arguments. */
export const step = (name, given) => ({ name, arguments: given });

function send(steps, extras) {
  if (steps.length > 1) return post("batch", { edits: steps, ...extras });
  return post(steps[0].name, { ...steps[0].arguments, ...extras });
}

/** Say what was done, once the screen shows it. `leadsTo` is the term to show then. */
export async function announce({ revision, summary }, leadsTo) {
  if (revision && leadsTo) go({ term: leadsTo.term }, leadsTo);
  await catchUp();
  if (revision) say(summary, undoAction(revision));
  else say("The dictionary already says so.");
}

/**
 * An edit has `steps`, and perhaps where it `leadsTo`: a `term`, and whether
 * that should `replace` this place in the browser's history.
 */
async function change({ steps, leadsTo }, reason) {
  await announce(await saving(() => send(steps, { reason })), leadsTo);
}

async function request({ steps }, reason, name) {
  if (name) settings.name = name;
  await whileSaying("Sending…", send(steps, { request: true, reason, author: name }));
  const action = { label: "See requests", click: () => go({ view: "review" }) };
  say("Your request is sent. Nothing changes until an editor accepts it.", action);
}

/** A dialog as `ask` makes, with a field for the reason. `edit()` gives the edit, from its fields. */
export function editDialog({ edit, content, verb, ...options }) {
  const reason = input({ maxlength: 500 });
  const name = input({ maxlength: 60, autocomplete: "name", value: settings.name });
  const given = (field) => field.value.trim() || undefined;
  const { isRequester, server } = session;
  const isGuest = isRequester && !server.author;
  function action() {
    const made = edit();
    if (!made.steps.length) return null;
    return isRequester
      ? request(made, given(reason), isGuest ? given(name) : undefined)
      : change(made, given(reason));
  }
  return ask({
    ...options,
    content: [
      content,
      labelled("Reason (optional)", reason),
      isGuest && labelled("Your name (optional)", name),
      isRequester && p({ class: "hint" }, "Nothing changes until an editor accepts your request."),
    ],
    verb: isRequester ? "Send request" : verb,
    action,
  });
}

/** Make an edit at once, or ask for the reason to request it. Resolves to whether it was sent. */
export async function quickEdit(title, edit) {
  if (session.isRequester) return editDialog({ title, edit: () => edit });
  await change(edit);
  return true;
}
