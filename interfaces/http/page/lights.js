// Lighting up the terms that an edit has just recomputed, wherever they are on the page.

const DURATION = 4000; // As the `glow` animation's.

const since = new Map();

export function recomputed(terms) {
  for (const term of terms) since.set(term, performance.now());
}

/** Call this after drawing. A term that was already glowing goes on from where it was. */
export function lightUp() {
  const now = performance.now();
  for (const [term, time] of since) if (now - time > DURATION) since.delete(term);
  const nodes = [...document.querySelectorAll("[data-term]")];
  for (const node of nodes) node.classList.toggle("lit", since.has(node.dataset.term));
  for (const glow of document.getAnimations()) {
    if (!glow.animationName?.startsWith("glow")) continue;
    glow.currentTime = now - since.get(glow.effect.target.closest("[data-term]").dataset.term);
  }
}
