// A word's synonyms, sense by sense.

import { tags } from "../parts/dom.js";
import { fill } from "../parts/focus.js";
import { chip, marks, moreButton, nothing } from "../parts/terms.js";
import { RELATIONS, counted } from "../parts/wording.js";
import { go, here } from "../shell/place.js";

const { button, div, h2, h3, i, li, ol, p, section, span, ul } = tags;

const SENSES = 8; // Until the list is unfolded.
const TERMS = 12; // Of a sense, likewise. Synonyms proper are never folded away.

const isSynonym = (item) => item.relation === "synonym";

const synonymChip = (item) =>
  chip(item, {
    class: isSynonym(item) ? "chip strong" : "chip",
    title: RELATIONS[item.relation]?.name,
  });

function subtractButton({ name, subtracted }) {
  function click() {
    const others = here().without.filter((other) => other !== name);
    go({ ...here(), without: subtracted ? others : [...others, name] });
  }
  const verb = subtracted ? "Restore" : "Subtract";
  const attributes = {
    class: "quiet",
    title: !subtracted && "Leave this sense out of the map and the lists",
    "aria-label": `${verb} the sense ${name}`,
    "data-key": `toggle ${name}`,
    click,
  };
  return button(attributes, verb);
}

/** `point(number)` is called as the pointer comes to a sense, and with null as it leaves. */
export function senseList(point) {
  const list = ol({ id: "senses", "data-arrows": true });
  const unfolded = new Set(); // Senses, and the list itself.
  let word;

  function unfoldButton(text, what) {
    return moreButton(text, () => {
      unfolded.add(what);
      show(word);
    });
  }

  function chips({ name, synonyms, remote }) {
    const all = [...synonyms, ...remote];
    const first = Math.min(TERMS, synonyms.length || TERMS);
    const shown = all.filter((item, at) => at < first || isSynonym(item) || unfolded.has(name));
    const folded = all.length - shown.length;
    return ul(
      { class: "chips" },
      shown.map(synonymChip),
      folded && unfoldButton(`${folded} more`, name),
    );
  }

  function senseItem(sense) {
    const attributes = {
      class: sense.subtracted ? "sense subtracted" : "sense",
      "data-sense": sense.number,
      pointerenter: () => point(sense.number),
      pointerleave: () => point(null),
    };
    const item = li(
      attributes,
      div(
        { class: "heading" },
        span({ class: "number" }, sense.number && String(sense.number)),
        h3({ dir: "auto" }, span(sense.name, marks(sense))),
        i({ class: "hint" }, sense.pos?.replaceAll(",", ", ")),
        sense.number && subtractButton(sense),
      ),
      !sense.subtracted && [sense.definition && p({ dir: "auto" }, sense.definition), chips(sense)],
    );
    if (sense.hue) item.style.setProperty("--hue", sense.hue);
    return item;
  }

  function show(shownWord) {
    word = shownWord;
    const stays = (sense, at) =>
      at < SENSES || sense.leading || sense.subtracted || unfolded.has(list);
    const shown = word.senses.filter(stays);
    const folded = word.senses.length - shown.length;
    fill(
      list,
      shown.map(senseItem),
      folded && unfoldButton(counted(folded, "more sense"), list),
      !shown.length && nothing("This word has no synonyms yet."),
    );
  }

  function reveal(number) {
    unfolded.add(list);
    show(word);
    list.querySelector(`[data-sense="${number}"]`)?.scrollIntoView();
  }

  return { node: section({ class: "card" }, h2("Synonyms"), list), show, reveal };
}
