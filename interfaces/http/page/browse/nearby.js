// The lists under the map: a word's opposites, and the words closest to it.

import { tags } from "../parts/dom.js";
import { fill } from "../parts/focus.js";
import { chip, marks, moreButton, nothing, termLink } from "../parts/terms.js";
import { RELATIONS, sentence } from "../parts/wording.js";

const { h2, li, ol, section, span, ul } = tags;

const INDIRECT = 10; // Opposites that aren't the word's own, until the list is unfolded.

function closestItem(neighbor) {
  const bar = span({ class: "meter", title: `Similarity ${neighbor.similarity.toFixed(2)}` });
  bar.style.setProperty("--share", `${100 * neighbor.similarity}%`);
  const kind = span({ class: "hint" }, RELATIONS[neighbor.relation]?.name.toLowerCase());
  return li(termLink(neighbor.term, marks(neighbor)), kind, bar);
}

const oppositeChip = (opposite) =>
  chip(opposite, {
    class: opposite.relation ? "chip strong" : "chip",
    title: sentence(opposite.reason),
  });

export function nearbyCards() {
  const opposites = ul({ id: "opposites", class: "chips", "data-arrows": true });
  const closest = ol({ id: "closest", "data-arrows": true });
  const nodes = [
    section({ class: "card" }, h2("Opposites"), opposites),
    section({ class: "card" }, h2("Closest in meaning"), closest),
  ];
  let unfolded = false;

  function show(word) {
    const own = word.opposites.filter((opposite) => opposite.relation);
    const others = word.opposites.filter((opposite) => !opposite.relation);
    const folded = unfolded ? 0 : others.slice(INDIRECT).length;
    function unfold() {
      unfolded = true;
      show(word);
    }
    fill(
      opposites,
      [...own, ...others.slice(0, others.length - folded)].map(oppositeChip),
      folded && moreButton(`${folded} more`, unfold),
      !word.opposites.length && nothing("None in this dictionary."),
    );
    fill(closest, word.closest.map(closestItem));
    nodes[0].hidden = word.nothingLeft;
    nodes[1].hidden = !word.closest.length;
  }
  return { nodes, show };
}
