// Lighting up the terms that a change to the dictionary has just brought onto the screen.

const termNodes = (node) => [...node.querySelectorAll("[data-term]")];

/** Run `redraw`, and light up the terms in `node` that weren't there before. */
export async function lightingNew(node, redraw) {
  const before = new Set(termNodes(node).map((each) => each.dataset.term));
  await redraw();
  if (!before.size) return;
  for (const each of termNodes(node)) each.classList.toggle("lit", !before.has(each.dataset.term));
}
