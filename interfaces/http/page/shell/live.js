// Following the dictionary as anyone changes it.
//
// The page asks, in place of holding a stream open: a browser has six connections to a server for
// all its tabs, and a proxy may hold a stream back.

import { byId } from "../parts/dom.js";
import { get } from "./api.js";
import { askServer, session, setServer } from "./session.js";
import { settings } from "./settings.js";
import { inTurn, pause } from "./timing.js";

const INTERVAL = 700; // Milliseconds.
const TIMEOUT = 10_000;

let redraw;
let drawn; // The state of the dictionary that the screen shows.
let token = settings.token;

function showOffline(offline) {
  byId("offline").textContent = offline ? "No connection to the dictionary. Trying again…" : "";
  byId("offline").hidden = !offline;
}

async function askState() {
  const signal = AbortSignal.timeout(TIMEOUT);
  const state = await get("state", {}, signal);
  // After a break it may be another server, and another tab may have signed in or out.
  if (drawn === null || token !== settings.token) await askServer(signal);
  token = settings.token;
  return state;
}

/** A token that no longer works is forgotten: without it, a public server lets a guest in. */
function signOut(refused) {
  if (refused === settings.token) settings.token = null;
  setServer(null);
}

/** Redraw, if the dictionary has changed since it was drawn. */
export const catchUp = inTurn(async () => {
  const sent = settings.token;
  let state;
  try {
    state = await askState();
  } catch (error) {
    drawn = null;
    showOffline(error.status !== 401 && Boolean(session.server));
    if (error.status === 401) signOut(sent);
    return;
  }
  showOffline(false);
  byId("waiting").textContent = (session.isEditor && state.open_requests) || "";
  const [before, now] = [drawn, JSON.stringify(state)];
  drawn = now;
  if (before !== undefined && before !== now) await redraw().catch(() => (drawn = null));
});

export async function follow(onChange) {
  redraw = onChange;
  await catchUp(); // In a hidden tab too, or it wouldn't know later what it has missed.
  while (true) {
    await pause(INTERVAL);
    if (!document.hidden) await catchUp();
  }
}
