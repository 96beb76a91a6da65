// The fields of forms.

import { addressOf } from "../shell/place.js";
import { tags } from "./dom.js";

const { a, input, label, nav, option, select, small, span } = tags;

export const labelled = (name, field, hint) =>
  label({ class: "field" }, span(name), field, hint && small({ class: "hint" }, hint));

/** A menu of `options`: an object of names by value, or an array of such pairs. */
export function choice(options, value = "", changed = () => {}) {
  const pairs = Array.isArray(options) ? options : Object.entries(options);
  const items = pairs.map(([value, name]) => Object.assign(option(name), { value }));
  const menu = select({ change: () => changed(menu.value) }, items);
  menu.value = value;
  return menu;
}

export function checkbox(name, checked, changed) {
  const box = input({ type: "checkbox", checked, change: () => changed(box.checked) });
  return label({ class: "check" }, box, name);
}

/** Show a value from the address in a field, unless the user is typing there. */
export function showValue(field, value = "") {
  if (field !== document.activeElement) field.value = value;
}

/** Links to the variants of a screen. Each is a name, its place, and whether it is shown. */
export const tabs = (name, variants) =>
  nav(
    { class: "tabs", "aria-label": name },
    variants.map(([text, place, current]) =>
      a({ href: addressOf(place), "aria-current": current && "true" }, text),
    ),
  );
