// Edits, the list of recent changes, and undo. The page undoes only what it did itself.

import { get, latest, post } from "./api.js";
import { complete } from "./completion.js";
import { byId, counted, element, termList, toast } from "./dom.js";
import { fill } from "./keys.js";
import { lightUp } from "./lights.js";

const CHANGES = 5;
const TERMS = 12;

// This tab's edits that still stand, oldest first. They outlast a reload.
let own = JSON.parse(sessionStorage.getItem("edits") ?? "[]");

function keep(edits) {
  own = edits;
  sessionStorage.setItem("edits", JSON.stringify(own));
  byId("undo").disabled = !own.length;
  byId("undo").title = own.length ? `Undo: ${own.at(-1).summary}` : "";
}

const sentence = (summary) => summary[0].toUpperCase() + summary.slice(1);

function announce({ summary, recomputed }) {
  toast(`${sentence(summary)} · ${counted(recomputed.length, "term")} recomputed`);
}

export async function edit(name, body) {
  const change = await post(name, body);
  if (!change.revision) return toast("Nothing to change: the dictionary already says so.");
  keep([...own, { revision: change.revision, summary: change.summary }]);
  announce(change);
  await showHistory();
}

export async function undo(made = own.at(-1)) {
  if (!made) return;
  keep(own.filter((other) => other !== made)); // At once, so that a second press takes the next.
  try {
    announce(await post("undo", { revision: made.revision }));
  } catch (error) {
    // One that later edits stand on is let go, or it would bar the way to all before it.
    if (error.status !== 409) keep([...own, made].sort((a, b) => a.revision - b.revision));
    throw error;
  }
}

function historyItem({ revision, summary, time, undone, recomputed }) {
  const made = own.find((edit) => edit.revision === revision);
  const when = new Date(time);
  const today = when.toDateString() === new Date().toDateString();
  const shown = when.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" });
  const button = {
    class: "quiet editing",
    "aria-label": `Undo: ${summary}`,
    click: () => undo(made),
  };
  return element(
    "li",
    {},
    element("span", { class: undone && "undone" }, sentence(summary)),
    made && element("button", button, "Undo"),
    element("time", { class: "hint", datetime: time }, shown),
    recomputed.length &&
      element(
        "p",
        { class: "hint" },
        "Recomputed: ",
        termList(recomputed.slice(0, TERMS)),
        recomputed.length > TERMS && " and others",
      ),
  );
}

export const showHistory = latest(async (signal) => {
  const revisions = await get("history", { limit: CHANGES }, signal);
  const undone = new Set(revisions.filter((each) => each.undone).map((each) => each.revision));
  keep(own.filter((edit) => !undone.has(edit.revision)));
  const nothing = element("li", { class: "hint" }, "None yet.");
  fill(byId("history"), revisions.length ? revisions.map(historyItem) : nothing);
  lightUp();
});

/** Forget what isn't in the history: the server may have been restarted on another store. */
export async function checkOwnEdits() {
  const checked = own;
  if (!checked.length) return;
  const revisions = await get("history", { after: checked[0].revision - 1 });
  const stands = (edit) =>
    revisions.some((r) => r.revision === edit.revision && r.summary === edit.summary && !r.undone);
  keep(own.filter((edit) => !checked.includes(edit) || stands(edit)));
}

export function startEdits() {
  const field = byId("add-term");
  complete(field);
  byId("add").addEventListener("submit", async (event) => {
    const relation = byId("add-relation").value;
    const pair = { a: byId("headword").textContent, b: field.value };
    if (relation === "synonym" || relation === "antonym") await edit(`add_${relation}`, pair);
    else await edit("add_related", { ...pair, relation });
    if (field.value === pair.b) field.value = "";
  });
  byId("undo").addEventListener("click", () => undo());
}
