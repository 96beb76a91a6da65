// Showing the screen that the address names.
//
// A screen is made by a function of the place, and has:
// - `node`, its element. Fields in it keep what was typed for as long as the screen lasts.
// - `update(place, signal)`, which asks the server and fills the node. It is called again when
//   the address or the dictionary changes.
// - optionally `enter()`, which takes the focus. By default the heading does.

import { lightingNew } from "../parts/lights.js";
import { failureScreen } from "./failure.js";
import { addressOf, here } from "./place.js";
import { askServer, onSessionChange, session, takeToken } from "./session.js";
import { latest } from "./timing.js";

const VISITS = 30; // How many steps back still find their screen as it was left.

const main = document.querySelector("main");
const visits = new Map(); // By entry in the browser's history.
let makers;
let shown = {};

function entryId() {
  if (!history.state) history.replaceState({ id: Math.random() }, "");
  return history.state.id;
}

/** The screen that is shown or was left here, if it is for this place; else a new one. */
function screenFor(place, visit) {
  const { server, editing } = session;
  const identity = JSON.stringify([place.view, place.term, editing, server.role, server.author]);
  const known = [shown.screen, visit?.screen].find((screen) => screen?.identity === identity);
  const make = Object.hasOwn(makers, place.view) ? makers[place.view] : makers.home;
  return known ?? { ...make(place), identity };
}

function leave() {
  if (!shown.screen?.identity) return;
  visits.delete(shown.id);
  visits.set(shown.id, { screen: shown.screen, scroll: scrollY });
  if (visits.size > VISITS) visits.delete(visits.keys().next().value);
}

/** Whether the user has begun to type the next word while this one was loading. */
function isSearchingOn() {
  const { id, value } = document.activeElement;
  return id === "search" && ![here().term, ""].includes(value.trim());
}

function present(screen, id, address) {
  const moved = id !== shown.id;
  const visit = moved ? visits.get(id) : null;
  const changed = screen.node !== shown.screen?.node;
  shown = { screen, id, address };
  if (changed) main.replaceChildren(screen.node);
  const heading = main.querySelector("h1");
  document.title = here().view === "home" ? "Nearword" : `${heading.textContent} · Nearword`;
  if (visit) scrollTo(0, visit.scroll);
  else if (moved && changed) scrollTo(0, 0);
  if (!changed || isSearchingOn()) return;
  if (screen.enter) screen.enter();
  else if (moved || document.activeElement === document.body) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

/** Draw the place as the dictionary now has it. */
export const refresh = latest(async (signal) => {
  const [place, id] = [here(), entryId()];
  const address = addressOf(place);
  const staying = address === shown.address && Boolean(shown.screen.identity);
  if (id !== shown.id) leave();
  main.ariaBusy = !staying;
  try {
    if (!session.server) await askServer(signal);
    signal.throwIfAborted();
    const screen = screenFor(place, visits.get(id));
    const update = () => screen.update(place, signal);
    await (staying ? lightingNew(screen.node, update) : update());
    signal.throwIfAborted();
    present(screen, id, address);
  } catch (error) {
    // What is shown may stay, if it is of this place and the user may still see it.
    if (signal.aborted || !("status" in error) || (staying && error.status !== 401)) throw error;
    const sameFailure = address === shown.address && shown.screen.status === error.status;
    if (!sameFailure) present(failureScreen(error, refresh), id, address);
  } finally {
    if (!signal.aborted) main.ariaBusy = false;
  }
});

/** `screens` has the function that makes each view's screen. */
export function startRouter(screens) {
  makers = screens;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    if (takeToken()) session.server = null;
    refresh();
  });
  onSessionChange(() => refresh());
  refresh();
}
