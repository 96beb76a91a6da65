// Building elements. Text goes in as text nodes only, so no term can become markup.

export const byId = (id) => document.getElementById(id);

/** Nodes and texts, out of nested arrays. Anything falsy is left out. */
export const nodesOf = (children) => children.flat(Infinity).filter(Boolean);

export const put = (parent, ...children) => parent.replaceChildren(...nodesOf(children));

/** A control whose listener returns a promise is busy, and does nothing more, until that ends. */
function listen(node, type, listener) {
  node.addEventListener(type, async (event) => {
    if (node.ariaBusy) return;
    const work = listener(event);
    if (!(work instanceof Promise) || !["click", "submit"].includes(type)) return;
    node.ariaBusy = true;
    await work.finally(() => (node.ariaBusy = null));
  });
}

function element(tag, ...children) {
  const node = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listen(node, name, value);
    else if (value) node.setAttribute(name, value);
  }
  put(node, children);
  return node;
}

/**
 * A function for each tag: `p({ class: "hint" }, "Some ", b("text"))`.
 * The attributes are optional. One that is a function is a listener, and a falsy one is left out.
 */
export const tags = new Proxy({}, { get: (_, tag) => element.bind(null, tag) });

/** Hand a file to the browser, as a download. */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  tags.a({ href, download: name }).click();
  URL.revokeObjectURL(href);
}

export const isTouch = () => matchMedia("(pointer: coarse)").matches;
