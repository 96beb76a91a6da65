// The writing pane: replacements for the word at the cursor.

import { latest, pause, post } from "./api.js";
import { byId, chip, element, termLink } from "./dom.js";
import { fill } from "./keys.js";

const text = byId("text");
const TYPING = 250; // Milliseconds of rest before a typed word is looked up.

// A text area counts UTF-16 units, and the API counts code points.
const toPoints = (value, units) => [...value.slice(0, units)].length;
const toUnits = (points, count) => points.slice(0, count).join("").length;

function highlight(start = 0, end = 0) {
  const { value } = text;
  const mark = start < end ? element("mark", {}, value.slice(start, end)) : "";
  // Without the space, a last empty line would have no height.
  byId("highlight").replaceChildren(value.slice(0, start), mark, `${value.slice(end)} `);
}

function replace(points, { start, end, replacement }) {
  text.focus();
  text.setSelectionRange(toUnits(points, start), toUnits(points, end));
  document.execCommand("insertText", false, replacement); // The one way that Ctrl+Z can undo.
}

export const showReplacements = latest(async (signal, delay = 0) => {
  await pause(delay);
  const value = text.value.toWellFormed();
  const [offset, end] = [text.selectionStart, text.selectionEnd].map((at) => toPoints(value, at));
  const at = { text: value, offset, end: end > offset ? end : null };
  const [word, suggestions] = value.trim()
    ? await Promise.all([post("word_at", at, signal), post("suggest", { ...at, k: 10 }, signal)])
    : [null, []];
  const points = [...value];
  const button = (each) =>
    element("button", { click: () => replace(points, each) }, each.replacement);
  fill(byId("replacements"), suggestions.map(button).map(chip));
  const name = word?.term ? termLink(word.term) : `“${word?.text}”`;
  const hint = word
    ? [suggestions.length ? "Instead of " : "Nothing to offer for ", name]
    : [value.trim() && "Click a word, or move the cursor to it, to see replacements."];
  byId("writing-hint").replaceChildren(element("span", {}, hint));
  byId("writing-hint").querySelector("a")?.setAttribute("tabindex", -1); // Tab goes to the offers.
  if (word) highlight(toUnits(points, word.start), toUnits(points, word.end));
  else highlight();
});

export function startWriting() {
  text.value = sessionStorage.getItem("text") ?? "";
  highlight();
  text.addEventListener("input", () => {
    highlight();
    fill(byId("replacements")); // Their offsets are those of the text as it was.
    showReplacements(TYPING);
    sessionStorage.setItem("text", text.value);
  });
  text.addEventListener("click", async () => {
    await showReplacements();
    byId("replacements").scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  text.addEventListener("keyup", ({ key }) => {
    if (/^(Arrow|Home|End|Page|Tab)/.test(key)) showReplacements(TYPING / 3);
  });
  byId("replacements").addEventListener("keydown", ({ key }) => key === "Escape" && text.focus());
}
