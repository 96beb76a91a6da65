// Short messages at the foot of the window.

import { byId, tags } from "../parts/dom.js";
import { Refusal } from "./api.js";

const { button, div, span } = tags;

const READING_TIME = 7000; // Milliseconds.
const PATIENCE = 1500;

let timer;

function show(kind, ...content) {
  clearTimeout(timer);
  byId("toast").replaceChildren(div({ class: kind }, content));
}

export function dismiss() {
  clearTimeout(timer);
  byId("toast").replaceChildren();
}

/** `action`, if given, is a button's `label` and `click`. */
export function say(message, action) {
  show("", span(message), action && button({ click: action.click }, action.label));
  timer = setTimeout(dismiss, READING_TIME);
}

/** It stays until it is closed, or the user does something else. */
export const sayFailure = (message) =>
  show("failure", span(message), button({ click: dismiss }, "Close"));

/** Say that `work` is going on, and why it may be slow. Returns its result. */
export async function whileSaying(message, work, slowMessage = message) {
  show("working", span(message));
  timer = setTimeout(() => show("working", span(slowMessage)), PATIENCE);
  try {
    return await work;
  } finally {
    dismiss();
  }
}

export function startToasts() {
  addEventListener("hashchange", () => byId("toast").querySelector(".failure")?.remove());
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    sayFailure(event.reason.message);
  });
}
