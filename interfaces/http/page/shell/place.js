// Where the user is. All of it is in the address, so that a link or a new tab shows the same.

import { queryString } from "./api.js";

/** The address's parameters. `view` names the screen, and `without` the subtracted senses. */
export function here() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const term = parameters.get("term")?.trim() ?? "";
  const view = parameters.get("view") ?? (term ? "word" : "home");
  return { ...Object.fromEntries(parameters), view, term, without: parameters.getAll("without") };
}

export function addressOf({ view, ...parameters }) {
  const implied = view === "home" || view === "word";
  return `#${queryString({ view: implied ? "" : view, ...parameters })}`;
}

/** With `replace`, and where it is the same place, Back has no step more to take. */
export function go(place, { replace = false } = {}) {
  const address = addressOf(place);
  if (replace || address === addressOf(here())) history.replaceState(history.state, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
