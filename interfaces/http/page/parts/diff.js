// A diff: the pairs and words that a change brings, and those that it takes away.

import { tags } from "./dom.js";
import { RELATIONS, counted, number } from "./wording.js";

const { b, div, h3, li, p, section, span, ul } = tags;

export const DIFF_LIMIT = 200; // Pairs, on each side.
const TERMS = 30;

const word = (term) => b({ dir: "auto" }, term);

function pairItem({ relation, one_way, ...pair }) {
  const phrase = one_way ? "replaces" : `is ${RELATIONS[relation].phrase}`;
  return li(word(pair.b), span({ class: "hint" }, ` ${phrase} `), word(pair.a));
}

/** `kind` is `added` or `removed`. */
function side(diff, kind) {
  const [pairs, total] = [diff[kind], diff[`total_${kind}`]];
  const [terms, totalTerms] = [diff[`terms_${kind}`], diff[`total_terms_${kind}`]];
  if (!total && !terms.length) return null;
  const counts = [total && counted(total, "link"), totalTerms && counted(totalTerms, "word")];
  const shown = pairs.slice(0, DIFF_LIMIT);
  return section(
    { class: kind },
    h3(`${counts.filter(Boolean).join(" and ")} ${kind}`),
    ul(
      { tabindex: shown.length > 8 && "0" }, // So that the keyboard can scroll it.
      shown.map(pairItem),
      total > shown.length && li({ class: "hint" }, `and ${number(total - shown.length)} more`),
    ),
    terms.length > 0 &&
      p(
        span({ class: "hint" }, kind === "added" ? "New: " : "Gone: "),
        terms.slice(0, TERMS).map((term, at) => [at > 0 && ", ", word(term)]),
        terms.length > TERMS && ", …",
      ),
  );
}

export function diffView(diff) {
  const sides = [side(diff, "added"), side(diff, "removed")];
  const same = p({ class: "hint" }, "No link or word comes or goes.");
  return div({ class: "diff" }, sides.some(Boolean) ? sides : same);
}
