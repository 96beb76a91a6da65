// Asking the server about a spot in the text. Only the words around it are sent.

import { post } from "../shell/api.js";
import { settings } from "../shell/settings.js";

const CONTEXT = 2000; // Characters on each side.
const LONGEST_SELECTION = 120;

export const sameSpot = (a, b) => a?.start === b.start && a.end === b.end && a.text === b.text;

export const isTooLong = ({ start, end }) => end - start > LONGEST_SELECTION;

/** The `word` at a spot, or null, and its `suggestions`. Their spans are in the whole text. */
export async function askAt({ text, start, end }, { k, sense }, signal) {
  const from = Math.max(start - CONTEXT, 0);
  const passage = text.slice(from, end + CONTEXT).toWellFormed();
  // A text area counts UTF-16 units, and the API counts code points.
  const points = [...passage];
  const toPoints = (units) => [...passage.slice(0, units - from)].length;
  const toUnits = (count) => from + points.slice(0, count).join("").length;
  const inText = (span) => ({ ...span, start: toUnits(span.start), end: toUnits(span.end) });

  const at = {
    text: passage,
    offset: toPoints(start),
    end: end > start ? toPoints(end) : null,
    offensive: Boolean(settings.offensive),
  };
  const [word, suggestions] = await Promise.all([
    post("word_at", at, signal),
    post("suggest", { ...at, k, sense }, signal),
  ]);
  return { word: word && inText(word), suggestions: suggestions.map(inText) };
}
