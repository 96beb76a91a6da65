// Where the user is: the term in the address, and the senses subtracted from it. Each step is an
// entry in the browser's history, so Back takes it back.

import { addressOf } from "./dom.js";

export const place = () => ({
  term: new URLSearchParams(location.hash.slice(1)).get("term")?.trim() ?? "",
  subtracted: history.state?.subtracted ?? [], // Each is a sense's terms.
});

export function go(term, subtracted = [], { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"]({ subtracted }, "", addressOf(term));
  dispatchEvent(new PopStateEvent("popstate"));
}

export const subtract = (sense) => go(place().term, [...place().subtracted, sense.terms]);

export const restore = (at) => go(place().term, place().subtracted.toSpliced(at, 1));
