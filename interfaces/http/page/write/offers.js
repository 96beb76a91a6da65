// The panel beside the sheet: replacements for the word at the cursor, and its senses.

import { isTouch, tags } from "../parts/dom.js";
import { choice, labelled } from "../parts/fields.js";
import { fill } from "../parts/focus.js";
import { marks, termLink } from "../parts/terms.js";
import { quoted } from "../parts/wording.js";
import { Refusal } from "../shell/api.js";
import { latest, pause } from "../shell/timing.js";
import { askAt, isTooLong, sameSpot } from "./passage.js";

const { button, div, h2, h3, li, p, section, span, ul } = tags;

const REST = 150; // Milliseconds that the cursor rests before its word is looked up.
const [FIRST, MORE, MOST] = [10, 30, 100];

const senseName = ({ name, pos, synonyms, related }) =>
  [name || [...synonyms, ...related].slice(0, 2).join(", "), pos && `(${pos})`]
    .filter(Boolean)
    .join(" ");

export function offersPanel(sheet) {
  const heading = h2({ id: "offers-title", role: "status" });
  const senses = div({ class: "senses" });
  const list = div({ id: "offers", class: "stack", "data-arrows": true });
  const node = section(
    { class: "card offers", tabindex: "-1", "aria-label": "Replacements" },
    heading,
    senses,
    list,
  );
  let spot; // What the panel is about, or is about to be.
  let wanted; // How many replacements, and of which sense.

  function replace(at, { start, end, replacement }) {
    if (!sameSpot(at, sheet.spot)) return;
    if (!isTouch()) sheet.field.focus(); // On a phone that would bring the keyboard up.
    sheet.replace(start, end, replacement);
  }

  function offerList(at, suggestions) {
    const offer = (each) =>
      li(
        { class: "chip" },
        button({ dir: "auto", click: () => replace(at, each) }, each.replacement, marks(each)),
      );
    return suggestions.length > 0 && ul({ class: "chips" }, suggestions.map(offer));
  }

  /** These are only shown: the writer has to give them their endings. */
  function unreadyList(suggestions) {
    const item = (each) => li({ class: "chip" }, span({ dir: "auto" }, each.term, marks(each)));
    const items = ul({ class: "chips unready" }, suggestions.map(item));
    return suggestions.length > 0 && div(h3("To type yourself, in the right form"), items);
  }

  function senseMenu(word) {
    if (word.meanings.length < 2) return null;
    const names = word.meanings.map((meaning) => [meaning.sense, senseName(meaning)]);
    const chosen = (sense) => ask({ k: FIRST, sense: sense ? Number(sense) : undefined });
    return labelled("Sense", choice([["", "The likeliest here"], ...names], "", chosen));
  }

  /** The focus may be waiting on the panel, for the first offer. */
  function show(title, ...content) {
    fill(heading, title);
    fill(list, content);
    if (document.activeElement === node) list.querySelector("button")?.focus();
  }

  function showOffers(at, { word, suggestions }) {
    if (!word)
      return show(
        "Replacements",
        p({ class: "hint" }, "Put the cursor on a word to see others that fit."),
      );
    sheet.highlight(word.start, word.end);
    if (!senses.firstChild) fill(senses, senseMenu(word));
    const ready = suggestions.filter((each) => each.ready);
    if (suggestions[0]?.relation === "spelling")
      return show("Did you mean", offerList(at, suggestions));
    if (!suggestions.length) return show(`No replacement for ${quoted(word.text)}`);
    const more = () => ask({ ...wanted, k: Math.min(wanted.k + MORE, MOST) });
    const hasMore = suggestions.length >= wanted.k && wanted.k < MOST;
    show(
      `Instead of ${quoted(word.text)}`,
      offerList(at, ready),
      unreadyList(suggestions.filter((each) => !each.ready)),
      div(
        { class: "row" },
        hasMore && button({ click: more }, "More"),
        word.term && p({ class: "hint" }, "Look up ", termLink(word.term)),
      ),
    );
  }

  const ask = latest(async (signal, options = wanted, delay = 0) => {
    wanted = options;
    const at = spot;
    if (isTooLong(at))
      return show("Replacements", p({ class: "hint" }, "Select one word or a short phrase."));
    await pause(delay);
    try {
      const answer = await askAt(at, wanted, signal);
      signal.throwIfAborted();
      showOffers(at, answer);
    } catch (error) {
      if (signal.aborted || !(error instanceof Refusal)) throw error;
      show(
        "Replacements",
        p({ class: "fault" }, error.message),
        div(button({ click: () => ask() }, "Try again")),
      );
    }
  });

  /** The old offers go at once: they are for another word. */
  function follow() {
    if (sameSpot(spot, sheet.spot)) return;
    spot = sheet.spot;
    sheet.highlight();
    fill(senses);
    show("Replacements");
    ask({ k: FIRST }, REST);
  }

  sheet.addEventListener("move", follow);
  sheet.field.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey || event.ctrlKey || event.altKey) return;
    event.preventDefault();
    follow();
    (list.querySelector("button") ?? node).focus();
  });
  node.addEventListener("keydown", ({ key }) => key === "Escape" && sheet.field.focus());

  /** Ask again, since the dictionary may have changed. */
  function refresh() {
    if (spot) ask();
    else follow();
  }
  return { node, refresh };
}
