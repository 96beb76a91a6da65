// A text field that offers terms as you type, and likely spellings where no term starts so.

import { Refusal, get, latest, post } from "./api.js";
import { element } from "./dom.js";

const MOST = 8;

async function offersFor(text, signal) {
  if (!text.trim()) return [];
  try {
    const [inOrder, mostUsed] = await Promise.all([
      get("terms", { prefix: text, limit: MOST }, signal),
      // `complete` reads only the last word, so it is no help with a phrase.
      /^\p{L}+$/u.test(text)
        ? post("complete", { text, offset: [...text].length, k: MOST }, signal)
        : [],
    ]);
    const itself = inOrder.filter((term) => term.toLowerCase() === text.toLowerCase());
    const terms = new Set([...itself, ...mostUsed.map(({ term }) => term), ...inOrder]);
    if (terms.size) return [...terms].slice(0, MOST).map((term) => ({ term }));
    const guesses = await get("spell", { word: text }, signal);
    return guesses.map(({ term }) => ({ term, guess: true }));
  } catch (error) {
    if (error instanceof Refusal) return []; // Submitting the form will say why.
    throw error;
  }
}

/** Choosing an offer puts it in the field and calls `chosen`. */
export function complete(input, chosen = () => {}) {
  const list = element("ul", { id: `${input.id}-offers`, role: "listbox", "aria-label": "Terms" });
  let active = -1;

  function activate(index) {
    active = index;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === index));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function choose(term) {
    input.value = term;
    offer("");
    chosen();
  }

  function show(offers) {
    list.replaceChildren(
      ...offers.map(({ term, guess }, at) => {
        const attributes = { id: `${list.id}-${at}`, role: "option", class: guess && "guess" };
        return element("li", { ...attributes, click: () => choose(term) }, term);
      }),
    );
    list.hidden = !offers.length;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  const offer = latest(async (signal, text) => show(await offersFor(text, signal)));

  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", autocomplete: "off" });
  Object.assign(input, { autocapitalize: "off", spellcheck: false, dir: "auto" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  show([]);

  list.addEventListener("mousedown", (event) => event.preventDefault()); // Keep the focus.
  input.addEventListener("input", () => {
    activate(-1);
    offer(input.value);
  });
  input.addEventListener("blur", () => offer(""));
  input.form.addEventListener("submit", () => offer(""));
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const places = list.children.length + 1; // The field itself is one.
    if (step) activate(((active + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && active >= 0) choose(list.children[active].textContent);
    else if (event.key === "Escape") offer("");
    else return;
    event.preventDefault();
  });
}
