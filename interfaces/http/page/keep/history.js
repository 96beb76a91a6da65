// The history: every change with its author and its diff, to undo or redo.

import { reverse } from "../edit/undo.js";
import { withCompletion } from "../parts/completion.js";
import { DIFF_LIMIT, diffView } from "../parts/diff.js";
import { put, tags } from "../parts/dom.js";
import { showValue } from "../parts/fields.js";
import { fill } from "../parts/focus.js";
import { nothing } from "../parts/terms.js";
import { sentence, when } from "../parts/wording.js";
import { get, instead } from "../shell/api.js";
import { addressOf, go } from "../shell/place.js";
import { session } from "../shell/session.js";

const { a, button, details, div, form, h1, input, li, ol, p, q, section, summary, time } = tags;

const PAGE = 40;

/** The revision's title, which opens on its diff. */
function disclosure(revision) {
  const body = div(p({ class: "hint" }, "Loading…"));
  async function toggle() {
    if (!node.open || body.querySelector(".diff")) return;
    const span = { start: revision.revision - 1, end: revision.revision, limit: DIFF_LIMIT };
    const fault = (error) => p({ class: "fault" }, error.message);
    put(body, await get("diff", span).then(diffView, fault));
  }
  const title = summary({ "data-key": `title ${revision.revision}` }, sentence(revision.summary));
  const node = details({ toggle }, title, body);
  return node;
}

function revisionItem(revision, title) {
  const { author, reason, undone, undoes } = revision;
  const verb = undone ? "Redo" : "Undo";
  const attributes = {
    class: "reverse",
    "aria-label": `${verb}: ${revision.summary}`,
    "data-key": `reverse ${revision.revision}`,
    click: () => reverse(revision),
  };
  const isEdit = undoes === null;
  return li(
    { class: isEdit ? undone && "undone" : "undo" },
    title,
    isEdit && session.isEditor && button(attributes, verb),
    p(
      { class: "hint byline" },
      `Revision ${revision.revision} · `,
      author && `${author} · `,
      time({ datetime: revision.time }, when(revision.time)),
      isEdit && undone && " · undone",
      reason && [" · ", q({ dir: "auto" }, reason)],
    ),
  );
}

function filterForm() {
  const author = input({
    type: "search",
    "aria-label": "Author",
    placeholder: "Author",
    autocapitalize: "off",
  });
  const word = input({ "aria-label": "Word", placeholder: "Word" });
  const submit = () =>
    go({ view: "history", author: author.value.trim(), word: word.value.trim() });
  const node = form(
    { class: "row", submit },
    author,
    withCompletion(word, { chosen: submit }),
    button("Filter"),
  );
  function show(place) {
    showValue(author, place.author);
    showValue(word, place.word);
  }
  return { node, show };
}

export function historyScreen() {
  const filters = filterForm();
  const list = ol({ id: "history", class: "rows", "data-arrows": true });
  const pages = div({ class: "row pager" });
  const titles = new Map(); // Kept, so that an open diff stays open when the list is redrawn.
  let shownAddress;

  function titleFor(revision) {
    if (!titles.has(revision.time)) titles.set(revision.time, disclosure(revision));
    return titles.get(revision.time);
  }

  async function update(place, signal) {
    const { author, word, before } = place;
    const asked = get("history", { author, term: word, before, limit: PAGE + 1 }, signal);
    const revisions = await asked.catch(instead([400, 404, 422], []));
    const shown = revisions.slice(0, PAGE);
    const turn = (text, before) =>
      a({ class: "button", href: addressOf({ ...place, before }) }, text);
    const none = nothing(author || word ? "No change fits." : "Nothing has been changed yet.");
    fill(list, shown.length ? shown.map((each) => revisionItem(each, titleFor(each))) : none);
    fill(
      pages,
      before && turn("Latest", ""),
      revisions[PAGE] && turn("Older", shown.at(-1).revision),
    );
    if (shownAddress === addressOf(place)) return;
    filters.show(place);
    if (shownAddress) scrollTo(0, 0);
    shownAddress = addressOf(place);
  }

  const title = div({ class: "title" }, h1("History"), filters.node);
  return {
    node: div({ class: "narrow stack" }, title, section({ class: "card" }, list, pages)),
    update,
  };
}
