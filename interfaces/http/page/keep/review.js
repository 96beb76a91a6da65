// The review screen: requests and proposals, to accept or reject one after another.

import { tags } from "../parts/dom.js";
import { tabs } from "../parts/fields.js";
import { fill } from "../parts/focus.js";
import { isTyping } from "../shell/presses.js";
import { session } from "../shell/session.js";
import { LISTS } from "./review-lists.js";

const { button, div, h1, kbd, li, ol, p, section } = tags;

const MOVES = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };
const VERDICTS = { a: "accept", r: "reject" };

function guidance() {
  if (session.isRequester)
    return "You can request changes: choose Suggest, on a word's page. An editor decides.";
  if (!session.isEditor) return "You can read these. An editor decides.";
  return [kbd("↑"), kbd("↓"), " to move, ", kbd("A"), " to accept, ", kbd("R"), " to reject"];
}

export function reviewScreen() {
  const variants = div();
  const list = ol({ id: "queue", class: "rows" });
  const decided = new Set(); // Kept out of the list, which may be drawn from an older answer.
  let items = [];
  let current; // The item that is open, with its `detail`.
  let empty;

  function open(item) {
    current = item && { ...item, detail: item.detail() };
    draw();
  }

  function move(to) {
    open(items[Math.max(0, Math.min(to, items.length - 1))]);
    list.querySelector("[aria-expanded=true]")?.focus({ preventScroll: true });
    list.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }

  const position = () => items.findIndex((item) => item.key === current?.key);

  /** Nothing is accepted before its diff is on the screen. */
  async function decide(verdict) {
    const item = current;
    if (!item?.[verdict] || item.deciding || item.detail.ariaBusy) return;
    item.deciding = true;
    const done = await item[verdict]().finally(() => (item.deciding = false));
    if (!done) return;
    const at = position();
    decided.add(item.key);
    items = items.filter((other) => other.key !== item.key);
    move(at);
  }

  function row(item, at) {
    const isCurrent = item.key === current?.key;
    const title = {
      class: "opener",
      "data-key": item.key,
      "aria-expanded": String(isCurrent),
      tabindex: !isCurrent && "-1",
      click: () => move(at),
    };
    const verdicts = div(
      { class: "row" },
      button({ class: "primary", click: () => decide("accept") }, "Accept"),
      button({ click: () => decide("reject") }, "Reject"),
    );
    return li(
      { class: isCurrent && "current" },
      button(title, item.title),
      p({ class: "hint byline" }, item.byline),
      isCurrent && [current.detail, item.accept && verdicts],
    );
  }

  const draw = () => fill(list, items.length ? items.map(row) : li({ class: "hint" }, empty));

  function keydown(event) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key in MOVES) move(position() + MOVES[key]);
    else if (key in VERDICTS) decide(VERDICTS[key]);
    else return;
    event.preventDefault();
  }

  async function update(place, signal) {
    const name = Object.hasOwn(LISTS, place.list) ? place.list : "requests";
    decided.clear();
    const found = await LISTS[name].items(signal);
    const at = Math.max(position(), 0);
    items = found.filter((item) => !decided.has(item.key));
    empty = LISTS[name].empty;
    const variant = ([list, { title }]) => [title, { view: "review", list }, list === name];
    fill(variants, tabs("Lists", Object.entries(LISTS).map(variant)));
    if (position() < 0) open(items[at] ?? items[0]);
    else draw();
  }

  const node = div(
    { class: "narrow stack review", tabindex: "-1", keydown },
    div({ class: "title" }, h1("Review"), variants),
    p({ class: session.isEditor ? "hint keys" : "hint" }, guidance()),
    section({ class: "card" }, list),
  );
  return { node, update };
}
