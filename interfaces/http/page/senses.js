// The lists beside the map: senses with their cohorts, the closest terms, and opposites.

import { byId, chip, element, termLink, termList } from "./dom.js";
import { edit } from "./edits.js";
import { fill } from "./keys.js";
import { point, tint } from "./map.js";
import { restore, subtract } from "./place.js";

const TERMS = 10; // Of a sense, until it is unfolded.
const COHORT = 5;

const unfolded = new Set();

function linkedChip(head, term, relation) {
  const item = chip(termLink(term));
  item.classList.toggle("strong", relation === "synonym" || relation === "antonym");
  if (!relation) return item;
  const label = `Remove the link between ${head} and ${term}`;
  const click = () => edit("remove_link", { a: head, b: term });
  const attributes = { class: "remove editing", tabindex: "-1", title: label, "aria-label": label };
  item.append(element("button", { ...attributes, click }, "×"));
  return item;
}

function senseItem(head, sense, number, synonyms, redraw) {
  const key = JSON.stringify([head, sense.terms[0]]);
  const terms = sense.terms.toSorted((a, b) => synonyms.has(b) - synonyms.has(a));
  const cohort = sense.cohort.filter((term) => term !== head && !terms.includes(term));
  const folded = !unfolded.has(key);
  const hidden = folded ? terms.slice(TERMS).length : 0;
  const unfold = (label) =>
    element("button", { class: "quiet", click: () => redraw(unfolded.add(key)) }, label);
  const item = element(
    "li",
    {
      class: "sense",
      pointerenter: () => point(number, true),
      pointerleave: () => point(number, false),
    },
    element("span", { class: "number" }, `${number}`),
    element(
      "ul",
      { class: "chips words" },
      terms
        .slice(0, terms.length - hidden)
        .map((term) => linkedChip(head, term, synonyms.has(term) ? "synonym" : "related")),
      hidden && element("li", {}, unfold(`${hidden} more`)),
    ),
    element(
      "footer",
      {},
      element(
        "p",
        { class: "hint" },
        cohort.length && "Near: ",
        termList(folded ? cohort.slice(0, COHORT) : cohort),
        folded && cohort.length > COHORT && unfold(`+${cohort.length - COHORT}`),
      ),
      element(
        "button",
        {
          class: "quiet",
          "aria-label": `Subtract the sense of ${terms[0]}`,
          click: () => subtract(sense),
        },
        "Subtract",
      ),
    ),
  );
  tint(item, number);
  return item;
}

const none = (text) => element("li", { class: "hint" }, text);

export function showSenses(map, synonyms) {
  const redraw = () => showSenses(map, synonyms);
  const items = map.senses.map((sense, at) =>
    senseItem(map.head.term, sense, at + 1, synonyms, redraw),
  );
  fill(byId("senses"), items.length ? items : none("No term is linked to this one."));
}

export function showSubtracted(subtracted) {
  fill(
    byId("subtracted"),
    subtracted.map((terms, at) => {
      const name = terms.slice(0, 2).join(", ") + (terms.length > 2 ? "…" : "");
      const attributes = { "aria-label": `Restore the sense of ${name}`, click: () => restore(at) };
      return chip(element("button", attributes, "without ", element("b", {}, name), " ×"));
    }),
  );
}

export function showClosest(neighbors) {
  const items = neighbors.map(({ term, similarity, relation }) => {
    const bar = element("span", { class: "bar" });
    bar.style.setProperty("--share", `${100 * similarity}%`);
    const kind = element("span", { class: "hint" }, relation?.replace("_", " "));
    const figure = element("span", { class: "hint figure" }, similarity.toFixed(2));
    return element("li", {}, termLink(term), kind, bar, figure);
  });
  fill(byId("closest"), items.length ? items : none("None."));
}

export function showOpposites(head, opposites) {
  const items = opposites.map(({ term, relation }) => linkedChip(head, term, relation));
  fill(byId("opposites"), items.length ? items : none("None."));
}
