// Starting the page, and joining its parts.

import { Refusal, get, latest, pause, setToken } from "./api.js";
import { complete } from "./completion.js";
import { byId, toast } from "./dom.js";
import { checkOwnEdits, showHistory, startEdits, undo } from "./edits.js";
import { startKeys } from "./keys.js";
import { recomputed } from "./lights.js";
import { follow } from "./live.js";
import { mapSize } from "./map.js";
import { go, place } from "./place.js";
import { showPlace } from "./word.js";
import { showReplacements, startWriting } from "./writing.js";

const root = document.documentElement;

let refreshing = false;
let stale = false;

/** Revisions that come while the page is being drawn are drawn together, next. */
async function refresh() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  try {
    while (stale) {
      stale = false;
      await Promise.all([showPlace(), showHistory(), showReplacements()]);
    }
  } finally {
    refreshing = false;
  }
}

async function connected() {
  const server = await get("server");
  document.body.classList.toggle("read-only", server.read_only);
  for (const node of document.querySelectorAll(".words")) node.lang = server.language ?? "";
  showConnection(server.store + (server.read_only ? " · read-only" : ""), true);
  await checkOwnEdits();
  await refresh();
}

function showConnection(text, live) {
  byId("connection").textContent = text;
  byId("connection").classList.toggle("live", live);
}

function startNavigation() {
  const search = byId("search");
  complete(search, () => search.form.requestSubmit());
  search.form.addEventListener("submit", () => {
    if (search.value.trim()) go(search.value);
    search.select();
  });
  addEventListener("popstate", async () => {
    const before = byId("headword").textContent;
    await showPlace();
    if (byId("headword").textContent !== before) scrollTo(0, 0);
    if (document.activeElement === document.body) byId("headword").focus({ preventScroll: true });
  });
  let { width } = mapSize();
  const refit = latest(async (signal) => {
    await pause(200);
    if (signal.aborted || width === mapSize().width) return;
    ({ width } = mapSize());
    await showPlace();
  });
  addEventListener("resize", refit);
  document.addEventListener("keydown", (event) => {
    if (event.target.closest("input, select, #writing-card")) return;
    const command = event.ctrlKey || event.metaKey;
    if (event.key === "/" && !command) search.select();
    else if (event.key === "z" && command && !event.shiftKey) undo();
    else return;
    event.preventDefault();
  });
  if (!place().term) search.focus();
}

function startTheme() {
  root.dataset.theme = localStorage.getItem("theme") ?? "";
  byId("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = next === system ? "" : next;
    localStorage.setItem("theme", root.dataset.theme);
  });
}

/** Ask for the token, for as long as the server wants another. */
async function unlock() {
  for (let tries = 0; ; tries++) {
    try {
      return await get("ping");
    } catch (error) {
      if (error.status !== 401) throw error;
    }
    if (tries) toast("That is not this server's token.", "error");
    document.querySelector("main").dataset.view = "locked";
    byId("token").select();
    await new Promise((submitted) => (byId("unlock").onsubmit = submitted));
    setToken(byId("token").value);
  }
}

addEventListener("submit", (event) => event.preventDefault());
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message, "error");
});

async function start() {
  startTheme();
  await unlock();
  startKeys();
  startNavigation();
  startEdits();
  startWriting();
  follow({
    ready: connected,
    lost: () => showConnection("Reconnecting…", false),
    revision(revision) {
      recomputed(revision.recomputed);
      refresh();
    },
  });
}

start();
