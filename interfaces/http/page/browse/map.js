// The map. The server draws it; here its words become links.

import { isTouch, put, save, tags } from "../parts/dom.js";
import { fill } from "../parts/focus.js";
import { addressOf } from "../shell/place.js";

const { b, button, div, h2, i, p, section, span } = tags;

const ENLARGEMENT = 1.2; // A small map may grow so much, to fill its card.

/** The parameters of a map that fits the window, in the columns of styles/browse.css. */
export function mapSize() {
  const page = document.documentElement.clientWidth;
  const card = page > 960 ? (Math.min(page, 1320) - 68) * 0.54 : page - 24;
  const width = Math.round(Math.max(card - 20, 280));
  return { width, k: width < 500 ? 28 : 52 };
}

const parse = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

/** The colour of each sense that a map shows, by its number. */
export function huesOf(map) {
  const regions = [...parse(map.svg).querySelectorAll(".region")];
  return new Map(regions.map((region) => [+region.dataset.sense, region.getAttribute("color")]));
}

function linkLabels(picture) {
  for (const label of picture.querySelectorAll(".region .label")) {
    const link = document.createElementNS(picture.namespaceURI, "a");
    link.setAttribute("href", addressOf({ term: label.dataset.term }));
    link.setAttribute("aria-label", label.dataset.term);
    label.replaceWith(link);
    link.append(label);
  }
}

function pictureOf(map, reveal) {
  const picture = parse(map.svg);
  const title = picture.querySelector("title");
  picture.setAttribute("aria-label", title.textContent);
  title.remove(); // It would be a tooltip over the whole map.
  picture.style.maxWidth = `${map.width * ENLARGEMENT}px`;
  // The words are too small for a finger, so a tap anywhere in a sense leads to its list.
  if (!isTouch()) linkLabels(picture);
  for (const region of picture.querySelectorAll(".region")) {
    region.style.setProperty("--hue", region.getAttribute("color"));
    region.style.setProperty("--shade", region.getAttribute("fill"));
    region.addEventListener(
      "click",
      ({ target }) => target.closest("a") || reveal(region.dataset.sense),
    );
  }
  return picture;
}

/** `reveal(number)` is called when a sense is clicked. */
export function mapCard(reveal) {
  const frame = div({ id: "map", "data-arrows": true });
  const legend = p({ class: "legend hint" });
  const node = section({ class: "card map" }, h2("Map of senses"), frame, legend);

  function show({ term, map, nothingLeft }) {
    const drawn = map?.regions.length > 0;
    node.hidden = !drawn && !nothingLeft;
    const note = p(
      { class: "hint" },
      "You have subtracted all of this word. Restore a sense to see it.",
    );
    fill(frame, drawn ? pictureOf(map, reveal) : note);
    const download = button(
      { class: "quiet", click: () => save(`${term}.svg`, map.svg) },
      "Save picture",
    );
    put(legend, drawn && [b("synonym"), span("related"), i("nearby"), download]);
  }

  function point(number) {
    for (const region of frame.querySelectorAll(".region")) {
      region.classList.toggle("pointed", region.dataset.sense === String(number));
    }
  }
  return { node, show, point };
}
