// The keyboard in lists and on the map. A `data-arrows` group is one stop for Tab, and the arrow
// keys move within it to whatever lies that way on the screen.

import { put } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const itemsOf = (group) => [...group.querySelectorAll("a, button, summary")];
const keyOf = (item) => item.dataset.key ?? item.dataset.term ?? item.ariaLabel ?? item.textContent;

function makeStop(group, stop) {
  if (!group.matches("[data-arrows]")) return;
  for (const item of itemsOf(group)) item.setAttribute("tabindex", item === stop ? 0 : -1);
}

/** Replace a group's content. The focus stays on its item or, if that is gone, in its place. */
export function fill(group, ...children) {
  const before = itemsOf(group);
  const at = before.indexOf(document.activeElement);
  put(group, children);
  const items = itemsOf(group);
  if (at < 0) return makeStop(group, items[0]);
  const same = (item) => item && keyOf(item) === keyOf(before[at]);
  const stop = [items[at], ...items].find(same) ?? items[at] ?? items.at(-1);
  makeStop(group, stop);
  if (!stop) group.tabIndex = -1;
  (stop ?? group).focus({ preventScroll: true });
}

function middle(item) {
  const box = item.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

function toward(from, items, [dx, dy]) {
  const [x, y] = middle(from);
  let best = { cost: Infinity };
  for (const item of items) {
    const [toX, toY] = middle(item);
    const ahead = (toX - x) * dx + (toY - y) * dy;
    const aside = Math.abs((toX - x) * dy + (toY - y) * dx);
    const cost = ahead + aside * (dx ? 4 : 0.1);
    if (ahead > 8 && cost < best.cost) best = { cost, item };
  }
  return best.item;
}

function nextItem(group, { key, target }) {
  const items = itemsOf(group);
  const arrow = ARROWS[key];
  if (!arrow) return { Home: items[0], End: items.at(-1) }[key];
  // In a list, left and right go in reading order, which reaches every item.
  if (arrow[0] && !target.closest("svg")) return items[items.indexOf(target) + arrow[0]];
  return toward(target, items, arrow);
}

export function startArrows() {
  addEventListener("keydown", (event) => {
    const group = event.target.closest("[data-arrows]");
    if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = nextItem(group, event);
    if (next || event.key in ARROWS) event.preventDefault();
    if (!next) return;
    makeStop(group, next);
    next.focus();
  });
}
