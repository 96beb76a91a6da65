// Terms on the screen: as links, and in lists.

import { addressOf } from "../shell/place.js";
import { session } from "../shell/session.js";
import { tags } from "./dom.js";

const { a, button, li, small } = tags;

/** The attributes of an element that shows a term, in the dictionary's language. */
export const termAttributes = (term) => ({
  "data-term": term,
  dir: "auto",
  lang: session.server?.language?.replace("_", "-"),
});

export const termLink = (term, ...more) =>
  a({ href: addressOf({ term }), ...termAttributes(term) }, term, more);

export const termLinks = (terms) => terms.map((term, at) => [at > 0 && ", ", termLink(term)]);

/** What a reader should know before using a term: its labels, and above all that it offends. */
export function marks({ labels = [], offensive = false }) {
  const names = offensive ? [...new Set(["offensive", ...labels])] : labels;
  return names.length > 0 && small({ class: offensive && "offensive" }, names.join(", "));
}

/** A list item for a result that has a `term`. */
export const chip = (item, attributes = {}) =>
  li({ class: "chip", ...attributes }, termLink(item.term, marks(item)));

export const moreButton = (text, click) =>
  li(button({ class: "quiet more", click: () => void click() }, text));

export const nothing = (text) => li({ class: "hint" }, text);
