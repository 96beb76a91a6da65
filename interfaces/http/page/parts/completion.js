// A text field that offers terms as you type, and likely spellings where no term fits.

import { Refusal, get, post } from "../shell/api.js";
import { latest } from "../shell/timing.js";
import { put, tags } from "./dom.js";

const { div, li, small, span, ul } = tags;

const MOST = 8;

let fields = 0;

async function offersFor(text, signal) {
  if (!text) return [];
  try {
    const matches = await post("complete_term", { text, k: MOST }, signal);
    const note = ({ by }) => by === "form" && `for “${text}”`;
    if (matches.length) return matches.map((match) => ({ term: match.term, note: note(match) }));
    const guesses = await get("spell", { word: text }, signal);
    return guesses.map(({ term }) => ({ term, note: "did you mean" }));
  } catch (error) {
    if (signal.aborted || !(error instanceof Refusal)) throw error;
    return []; // Submitting the form will say why.
  }
}

/**
 * Returns `input` with its list. Choosing an offer puts it in the field and calls `chosen`.
 * In a field for `several` terms, the one after the last comma is completed.
 */
export function withCompletion(input, { chosen = () => {}, several = false } = {}) {
  const list = ul({ id: `offers-${++fields}`, role: "listbox", "aria-label": "Terms" });
  const finished = () => (several && input.value.match(/^.*, */)?.[0]) || "";
  let offers = [];
  let active = -1;

  function activate(index) {
    active = index;
    [...list.children].forEach((option, at) => (option.ariaSelected = at === index));
    list.children[index]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function show(found) {
    const chosenTerm = offers[active]?.term; // An arrow key may be quicker than the new list.
    offers = found;
    const option = ({ term, note }, at) =>
      li(
        { id: `${list.id}-${at}`, role: "option", click: () => choose(term) },
        span({ dir: "auto" }, term),
        note && small(note),
      );
    put(list, offers.map(option));
    list.hidden = !offers.length;
    input.ariaExpanded = !list.hidden;
    activate(offers.findIndex(({ term }) => term === chosenTerm));
  }

  const offer = latest(async (signal, text) => show(await offersFor(text.trim(), signal)));
  const close = () => offer("");

  function choose(term) {
    input.value = finished() + term;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    close();
    chosen();
  }

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off" });
  Object.assign(input, { autocapitalize: "off", spellcheck: false, dir: "auto" });
  input.setAttribute("aria-controls", list.id);
  show([]);

  list.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the focus.
  list.addEventListener("click", (event) => event.preventDefault()); // It may be in a label.
  input.addEventListener("blur", close);
  input.addEventListener("input", () => {
    activate(-1);
    offer(input.value.slice(finished().length));
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const places = offers.length + 1; // The field itself is one.
    if (step) activate(((active + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) choose(offers[active].term);
    else if (event.key === "Escape" && offers.length) close();
    else return event.key === "Enter" && close();
    event.preventDefault();
  });
  return div({ class: "combo" }, input, list);
}
