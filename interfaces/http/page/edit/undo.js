// Undoing and redoing. The server's history is the only record, so every tab has the same.

import { ask } from "../parts/dialog.js";
import { tags } from "../parts/dom.js";
import { sentence } from "../parts/wording.js";
import { get, post } from "../shell/api.js";
import { catchUp } from "../shell/live.js";
import { say, whileSaying } from "../shell/notices.js";
import { session } from "../shell/session.js";
import { inTurn } from "../shell/timing.js";

const { li, p, span, ul } = tags;

const LOOKBACK = 200; // Of the user's revisions, for the Undo and Redo of the edit bar.
const WAITING = "Still saving. Someone else may be changing the dictionary…";

/** Run a write, after those that this tab has already begun, and say so meanwhile. */
export const saving = inTurn((write) => whileSaying("Saving…", write(), WAITING));

const isUndo = (revision) => revision.undoes !== null;

async function revisionOf(number) {
  const [revision] = await get("history", { after: number - 1, before: number + 1 });
  return revision;
}

/** The edit that a revision made, undid or redid. */
async function editBehind(number) {
  const revision = await revisionOf(number);
  return isUndo(revision) ? editBehind(revision.undoes) : revision;
}

/** The user's edits that Undo and Redo would act on. An import is undone only by name. */
export async function nextSteps(signal) {
  const own = await get("history", { author: session.server.author, limit: LOOKBACK }, signal);
  const edits = own.filter((revision) => !isUndo(revision));
  const standing = edits.find((edit) => !edit.undone);
  const undoneSince = edits.filter((edit) => edit.undone && edit.undone_by > edits[0].revision);
  return {
    undo: standing?.action === "import" ? null : standing,
    redo: undoneSince.sort((a, b) => b.undone_by - a.undone_by)[0],
  };
}

/** Show the later revisions that stand in the way, and offer to take those back too. */
async function offerToClear(edit, blocking) {
  const later = await Promise.all(blocking.map(editBehind));
  const item = ({ summary, author, undone }) =>
    li(undone && "Undo of: ", sentence(summary), author && span({ class: "hint" }, ` · ${author}`));
  return ask({
    title: "Later changes build on this one",
    content: [
      p(`To ${edit.undone ? "redo" : "undo"} “${edit.summary}”, these must be taken back first:`),
      ul({ class: "bullets" }, later.map(item)),
    ],
    verb: "Take them back too",
    dangerous: true,
  });
}

/** Resolves to whether the edit was reversed. */
async function reverseNow(edit) {
  try {
    await saving(() => post("undo", { revision: edit.undone ? edit.undone_by : edit.revision }));
    return true;
  } catch (error) {
    if (!error.revisions?.length) throw error;
    if (!(await offerToClear(edit, error.revisions))) return false;
    for (const number of error.revisions.toSorted((a, b) => b - a)) {
      if (!(await reverseNow(await editBehind(number)))) return false;
    }
    return reverseNow(edit);
  }
}

function confirmed(edit) {
  const own = edit.author === session.server.author;
  if (edit.undone || (own && edit.action !== "import")) return true;
  const title = own
    ? "Undo this import?"
    : `Undo this change${edit.author ? ` by ${edit.author}` : ""}?`;
  const content = [
    p(sentence(edit.summary)),
    p({ class: "hint" }, "It can be redone from History."),
  ];
  return ask({ title, content, verb: "Undo", dangerous: true });
}

/** Undo an edit that stands, or redo one that is undone. */
export async function reverse(edit) {
  if (!(await confirmed(edit)) || !(await reverseNow(edit))) return;
  await catchUp();
  const done = edit.undone ? "Redone" : "Undone";
  say(`${done}: ${edit.summary}`, undoAction(edit.revision, edit.undone ? "Undo" : "Redo"));
}

/** The button of a message about a revision. It does nothing if that was done elsewhere since. */
export function undoAction(number, label = "Undo") {
  async function click() {
    const edit = await revisionOf(number);
    if (edit.undone === (label === "Redo")) await reverse(edit);
    else say("That is already done.");
  }
  return { label, click };
}
