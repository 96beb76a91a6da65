// The home screen: what this is, some words to start from, and the list of all terms.

import { groupDialog } from "../edit/group.js";
import { byId, isTouch, put, tags } from "../parts/dom.js";
import { choice, showValue } from "../parts/fields.js";
import { fill } from "../parts/focus.js";
import { chip, marks, nothing, termLink } from "../parts/terms.js";
import { PARTS_OF_SPEECH, counted, number } from "../parts/wording.js";
import { get, instead } from "../shell/api.js";
import { go, here } from "../shell/place.js";
import { session, setEditing } from "../shell/session.js";
import { settings } from "../shell/settings.js";

const { a, button, div, form, h1, h2, input, li, p, section, span, ul } = tags;

const PAGE = 120;
const EVERYDAY = 10;
const ORDERS = { "": "Commonest first", alphabet: "A to Z" };

/** Letters alone are how a term starts. With `*` or `?` they are a pattern for all of it. */
function selection({ filter = "", pos }) {
  const text = { [/[*?]/.test(filter) ? "pattern" : "prefix"]: filter.trim() };
  return { ...text, pos: pos in PARTS_OF_SPEECH ? pos : null, offensive: settings.offensive };
}

/** The commonest adjectives and verbs, which have more to show than `be` or `not`. */
async function everydayWords(signal) {
  const commonest = (pos) => get("terms", { pos, order: "usage", limit: 5 * EVERYDAY }, signal);
  const [adjectives, verbs] = await Promise.all(["adjective", "verb"].map(commonest));
  const spread = (terms) => terms.filter((_, at) => terms.length < 5 * EVERYDAY || at % 10 === 9);
  const terms = new Set([...spread(adjectives), ...spread(verbs)]);
  return [...terms].slice(0, EVERYDAY);
}

function firstSteps() {
  function firstGroup() {
    setEditing(true);
    groupDialog();
  }
  return [
    p("This dictionary has no words yet."),
    div(
      { class: "row" },
      session.mayChange && button({ class: "primary", click: firstGroup }, "Add some synonyms"),
      session.isEditor && a({ class: "button", href: "#view=files" }, "Import a file"),
    ),
  ];
}

function pager(place, page, total) {
  const last = Math.ceil(total / PAGE);
  if (last < 2) return [];
  function turn(text, to) {
    function click() {
      go({ ...place, page: to });
      byId("all-words").scrollIntoView();
    }
    return button({ disabled: to < 1 || to > last, click }, text);
  }
  const position = span({ class: "hint" }, `Page ${number(page)} of ${number(last)}`);
  return [turn("Previous", page - 1), position, turn("Next", page + 1)];
}

function allWords() {
  const narrow = (change) => go({ ...here(), page: "", ...change }, { replace: true });
  const filter = input({
    type: "search",
    "aria-label": "Filter the words",
    placeholder: "Starts with… or *ful",
    autocapitalize: "off",
    input: () => narrow({ filter: filter.value }),
  });
  const pos = choice({ "": "Any part of speech", ...PARTS_OF_SPEECH }, "", (pos) =>
    narrow({ pos }),
  );
  pos.ariaLabel = "Part of speech";
  const order = choice(ORDERS, "", (order) => narrow({ order }));
  order.ariaLabel = "Order";
  const count = span({ class: "hint", role: "status" });
  const list = ul({ id: "terms", class: "columns", "data-arrows": true });
  const pages = div({ class: "row pager" });
  const heading = div(
    { class: "heading" },
    h2("All words"),
    count,
    form({ class: "row" }, filter, pos, order),
  );

  async function update(place, signal) {
    const only = selection(place);
    const total = await get("count_terms", only, signal).catch(instead([400], 0));
    const page = Math.max(1, Math.min(parseInt(place.page) || 1, Math.ceil(total / PAGE)));
    const sorting = place.order === "alphabet" ? "alphabet" : "usage";
    const range = { order: sorting, offset: (page - 1) * PAGE, limit: PAGE };
    const terms = total ? await get("terms", { ...only, ...range }, signal) : [];
    const offending =
      only.offensive && total ? await get("offensive_among", { terms }, signal) : [];
    const item = (term) => li(termLink(term, marks({ offensive: offending.includes(term) })));
    showValue(filter, place.filter);
    showValue(pos, place.pos);
    showValue(order, place.order);
    put(count, counted(total, "word"));
    fill(list, total ? terms.map(item) : nothing("No word fits."));
    fill(pages, pager(place, page, total));
  }
  return { node: section({ id: "all-words", class: "card" }, heading, list, pages), update };
}

export function homeScreen() {
  const everyday = ul({
    id: "everyday",
    class: "chips",
    "aria-label": "Words to try",
    "data-arrows": true,
  });
  const start = div({ class: "stack" });
  const words = allWords();
  const welcome = section(
    { class: "notice" },
    h1("Find the word you mean"),
    p(
      "This is a thesaurus. Look up a word to see its synonyms, sense by sense, ",
      "or paste a text under Write and try other words in place.",
    ),
    everyday,
    start,
  );
  let examples = [];

  async function update(place, signal) {
    const first = await get("terms", { limit: EVERYDAY }, signal);
    // Those of a large dictionary take a while to find, and one edit won't change them.
    if (examples.length < EVERYDAY || !first.length) examples = await everydayWords(signal);
    await words.update(place, signal);
    fill(
      everyday,
      (examples.length ? examples : first).map((term) => chip({ term })),
    );
    fill(start, !first.length && firstSteps());
    words.node.hidden = !first.length;
  }
  const enter = isTouch() ? null : () => byId("search").focus({ preventScroll: true });
  return { node: div({ class: "home" }, welcome, words.node), update, enter };
}
