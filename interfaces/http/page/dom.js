// Building elements. Text goes in as text nodes only, so no term can become markup.

export const byId = (id) => document.getElementById(id);

/** An attribute that is a function is a listener. Falsy attributes and children are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const addressOf = (term) => `#${new URLSearchParams({ term })}`;

export const termLink = (term) =>
  element("a", { href: addressOf(term), "data-term": term, dir: "auto" }, term);

export const termList = (terms) => terms.flatMap((term, at) => [at > 0 && ", ", termLink(term)]);

export const chip = (control) => element("li", { class: "chip" }, control);

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let fading;

export function toast(message, kind = "") {
  byId("toast").replaceChildren(element("p", { class: kind }, message));
  clearTimeout(fading);
  fading = setTimeout(() => byId("toast").replaceChildren(), kind ? 8000 : 4000);
}
