// A diff: the pairs and words that a change brings, and those that it takes away.

import { tags } from "./dom.js";
import { RELATIONS, counted, number } from "./wording.js";

const { b, div, h3, li, p, section, span, ul } = tags;

export const DIFF_LIMIT = 200; // Pairs, on each side.
const TERMS = 30;

const word = (term) => b({ dir: "auto" }, term);

const keyOf = ({ a, b }) => JSON.stringify([a, b].sort());

/** A pair that both goes and comes has only changed its kind, so it is shown once. */
function withKindsChanged(diff) {
  const [came, went] = [diff.added, diff.removed].map(
    (pairs) => new Map(pairs.map((pair) => [keyOf(pair), pair])),
  );
  const removed = diff.removed.filter((pair) => !came.has(keyOf(pair)));
  return {
    ...diff,
    added: diff.added.map((pair) => ({ ...pair, was: went.get(keyOf(pair)) })),
    removed,
    total_removed: diff.total_removed - diff.removed.length + removed.length,
  };
}

function pairItem({ relation, one_way, was, ...pair }) {
  const former =
    was && ` (was: ${was.one_way ? "one way" : RELATIONS[was.relation].name.toLowerCase()})`;
  const phrase = one_way ? "replaces" : `is ${RELATIONS[relation].phrase}`;
  return li(
    word(pair.b),
    span({ class: "hint" }, ` ${phrase} `),
    word(pair.a),
    former && span({ class: "hint" }, former),
  );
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
  const sides = ["added", "removed"].map((kind) => side(withKindsChanged(diff), kind));
  const same = p({ class: "hint" }, "No link or word comes or goes.");
  return div({ class: "diff" }, sides.some(Boolean) ? sides : same);
}
