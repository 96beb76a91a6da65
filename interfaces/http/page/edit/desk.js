// The desk: every link of a word by its kind, with a field to add to each kind.

import { withCompletion } from "../parts/completion.js";
import { tags } from "../parts/dom.js";
import { choice } from "../parts/fields.js";
import { fill } from "../parts/focus.js";
import { marks, moreButton, termAttributes } from "../parts/terms.js";
import { RELATIONS } from "../parts/wording.js";
import { termsIn } from "./group.js";
import { addLinks, linkDialog, removeLink } from "./link.js";

const { button, div, form, h2, h3, input, li, section, ul } = tags;

const FOLDED = 60; // Links of one kind, until it is unfolded.
const SHELVES = [
  { heading: "Synonyms", adds: "a synonym", relations: ["synonym"] },
  { heading: "Opposites", adds: "an opposite", relations: ["antonym"] },
  {
    heading: "Other links",
    adds: "a linked word",
    relations: ["related", "similar", "broader", "narrower", "see_also", "association"],
  },
];

function addForm(desk, { adds, relations }, showNewest) {
  const field = input({
    "aria-label": `Add ${adds}`,
    placeholder: `Add ${adds}`,
    enterkeyhint: "done",
  });
  const addable = relations.filter((relation) => relation !== "association");
  const kind = choice(
    addable.map((each) => [each, RELATIONS[each].name]),
    addable[0],
  );
  kind.ariaLabel = "Kind of link to add";

  // The field is emptied at once, ready for the next word. What wasn't sent is put back.
  async function add() {
    const text = field.value;
    const terms = termsIn(text);
    if (!terms.length) return;
    field.value = "";
    let sent = false;
    try {
      sent = await addLinks(desk.head, terms, kind.value);
      if (sent) showNewest();
    } finally {
      if (!sent) field.value = [text, field.value].filter(Boolean).join(", ");
    }
  }
  return form(
    { class: "row", submit: () => void add() },
    withCompletion(field, { several: true }),
    addable.length > 1 && kind,
    button("Add"),
  );
}

function linkChip(head, link) {
  const labels = [...link.labels, link.direction !== "both" && "one way"].filter(Boolean);
  const attributes = {
    ...termAttributes(link.term),
    "aria-haspopup": "dialog",
    click: () => linkDialog(head, link),
    keydown: ({ key }) => key === "Delete" && removeLink(head, link.term),
  };
  return li({ class: "chip" }, button(attributes, link.term, marks({ ...link, labels })));
}

function shelf(desk, kinds) {
  const list = div({ class: "stack shelf", "data-arrows": true });
  const unfolded = new Set();

  function row(relation, links) {
    const shown = unfolded.has(relation) ? links : links.slice(0, FOLDED);
    function unfold() {
      unfolded.add(relation);
      show();
    }
    return div(
      kinds.relations.length > 1 && h3(RELATIONS[relation].heading),
      ul(
        { class: "chips", "aria-label": RELATIONS[relation].heading },
        shown.map((link) => linkChip(desk.head, link)),
        links.length > shown.length && moreButton(`${links.length - shown.length} more`, unfold),
      ),
    );
  }

  // What is new comes first, and its kind with it, so that it lies right under the field.
  function show() {
    const own = desk.links.filter((link) => kinds.relations.includes(link.relation));
    const age = (relation) =>
      Math.max(...own.map((link) => (link.relation === relation ? link.arrival : -1)));
    const relations = kinds.relations
      .filter((each) => age(each) >= 0)
      .sort((a, b) => age(b) - age(a));
    fill(
      list,
      relations.map((relation) =>
        row(
          relation,
          own.filter((link) => link.relation === relation),
        ),
      ),
    );
  }
  const node = section(
    { class: "card stack", "aria-label": kinds.heading },
    h2(kinds.heading),
    addForm(desk, kinds, () => list.querySelector(".chip")?.scrollIntoView({ block: "nearest" })),
    list,
  );
  return { node, show };
}

export function desk() {
  const state = { head: "", links: [] };
  const shelves = SHELVES.map((kinds) => shelf(state, kinds));
  const node = div(
    { id: "desk", class: "stack" },
    shelves.map((each) => each.node),
  );
  const arrivals = new Map(); // For each link, how many drawings came before its first.
  let drawings = 0;

  function show(head, links, open) {
    const dated = links.map((link) => {
      const key = `${link.relation} ${link.term}`;
      if (!arrivals.has(key)) arrivals.set(key, drawings);
      return { ...link, arrival: arrivals.get(key) };
    });
    drawings++;
    Object.assign(state, { head, links: dated.sort((a, b) => b.arrival - a.arrival) });
    for (const each of shelves) each.show();
    node.hidden = !open;
  }
  return { node, show };
}
