// The map. The server draws it; here its labels become links and its numbers buttons.

import { addressOf, byId, element } from "./dom.js";
import { fill } from "./keys.js";
import { subtract } from "./place.js";

const ENLARGEMENT = 1.25; // A small map may grow so much, to fill its card.
const TALLEST = 560; // Pixels. It isn't enlarged past this.

const frame = byId("map");
let shown;

/** The parameters of a map that fits the page. */
export function mapSize() {
  const page = document.documentElement.clientWidth;
  const width = Math.max(page > 1000 ? Math.min(page, 1408) - 490 : page - 30, 280);
  return { width, k: width < 600 ? 32 : 64 };
}

const regionOf = (number) => frame.querySelector(`[data-sense="${number}"]`);

/** Give an element the colours of a sense, if the map shows it. */
export function tint(node, number) {
  const region = regionOf(number);
  if (!region) return;
  node.style.setProperty("--hue", region.getAttribute("color"));
  node.style.setProperty("--shade", region.getAttribute("fill"));
}

export const point = (number, pointed) => regionOf(number)?.classList.toggle("pointed", pointed);

export function showMap(map) {
  const before = new Map(
    labels().map((label) => [label.dataset.term, label.getBoundingClientRect()]),
  );
  const picture = new DOMParser().parseFromString(map.svg, "image/svg+xml").documentElement;
  const child = (tag) => document.createElementNS(picture.namespaceURI, tag);
  picture.setAttribute("aria-label", picture.firstChild.textContent);
  picture.firstChild.remove(); // As a title, it would be a tooltip over the whole map.
  picture.style.maxWidth = `${map.width * Math.max(1, Math.min(ENLARGEMENT, TALLEST / map.height))}px`;
  for (const label of picture.querySelectorAll(".region .label")) {
    const link = child("a");
    link.setAttribute("href", addressOf(label.dataset.term));
    link.setAttribute("aria-label", label.dataset.term);
    label.replaceWith(link);
    link.append(label);
  }
  fill(frame, picture);
  for (const { sense } of map.regions) {
    tint(regionOf(sense), sense);
    const badge = regionOf(sense).querySelector(".badge");
    badge.appendChild(child("title")).append("Subtract this sense");
    badge.addEventListener("click", () => subtract(map.senses[sense - 1]));
  }
  if (map.svg !== shown?.svg) glide(before, picture.clientWidth / map.width);
  shown = map;
}

const labels = () => [...frame.querySelectorAll(".label")];

/** Move the terms that stay from their old places, so that the eye can follow them. */
function glide(before, scale) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const timing = { duration: 400, easing: "ease-out" };
  for (const [label, now] of labels().map((label) => [label, label.getBoundingClientRect()])) {
    const old = before.get(label.dataset.term);
    const from = old?.width && `${(old.x - now.x) / scale}px ${(old.y - now.y) / scale}px`;
    label.animate(from ? { translate: [from, "0 0"] } : { opacity: [0, 1] }, timing);
  }
  for (const region of frame.querySelectorAll("path")) region.animate({ opacity: [0, 1] }, timing);
}

byId("save-map").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([shown.svg], { type: "image/svg+xml" }));
  element("a", { href, download: `${shown.head.term}.svg` }).click();
  URL.revokeObjectURL(href);
});
