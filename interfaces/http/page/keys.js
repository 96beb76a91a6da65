// The keyboard in lists and on the map. A `data-roving` group is one stop for Tab, and the arrow
// keys move within it to whatever lies that way on the screen.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const itemsOf = (group) => [...group.querySelectorAll("a, button:not(.remove)")];
const nameOf = (item) => item.dataset.term ?? item.getAttribute("aria-label") ?? item.textContent;

function makeStop(group, stop) {
  for (const item of itemsOf(group)) item.setAttribute("tabindex", item === stop ? 0 : -1);
}

/** Replace a group's content. The focus stays on its item or, if that is gone, in its place. */
export function fill(group, ...children) {
  const before = itemsOf(group);
  const at = before.indexOf(document.activeElement);
  const focused = group.contains(document.activeElement);
  group.replaceChildren(...children.flat().filter(Boolean));
  const items = itemsOf(group);
  const same = (item) => at >= 0 && nameOf(item) === nameOf(before[at]);
  const stop = [items[at], ...items].find((item) => item && same(item)) ?? items[at] ?? items[0];
  makeStop(group, stop);
  if (focused) stop?.focus({ preventScroll: true });
}

function toward(from, items, [dx, dy]) {
  const start = from.getBoundingClientRect();
  const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  const [x, y] = middle(start);
  let best = { cost: Infinity };
  for (const item of items) {
    const [toX, toY] = middle(item.getBoundingClientRect());
    const ahead = (toX - x) * dx + (toY - y) * dy;
    const aside = Math.abs((toX - x) * dy + (toY - y) * dx);
    const cost = ahead + aside * (dx ? 4 : 0.25);
    if (ahead > 4 && cost < best.cost) best = { cost, item };
  }
  return best.item;
}

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    const group = event.target.closest("[data-roving]");
    if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
    const items = itemsOf(group);
    const arrow = ARROWS[event.key];
    let next = { Home: items[0], End: items.at(-1) }[event.key];
    // In a list, left and right go in reading order, which reaches every item.
    if (arrow?.[0] && group.matches("ol, ul")) next = items[items.indexOf(event.target) + arrow[0]];
    else if (arrow) next = toward(event.target, items, arrow);
    else if (event.key === "Delete" || event.key === "Backspace") {
      event.target.closest(".chip")?.querySelector(".remove")?.click();
    }
    if (arrow || next) event.preventDefault();
    if (!next) return;
    makeStop(group, next);
    next.focus();
  });
}
