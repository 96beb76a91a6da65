// The top of the page: the search, the links to the screens, and the settings.

import { withCompletion } from "../parts/completion.js";
import { openDialog } from "../parts/dialog.js";
import { byId, tags } from "../parts/dom.js";
import { checkbox, choice, labelled } from "../parts/fields.js";
import { tokenForm } from "./failure.js";
import { go, here } from "./place.js";
import { isTyping } from "./presses.js";
import { session, sessionChanged } from "./session.js";
import { settings } from "./settings.js";

const { button, div, p } = tags;

const THEMES = { "": "As the system", light: "Light", dark: "Dark" };
const RIGHTS = {
  reader: "You can read this dictionary, but not change it.",
  requester: "You can request changes, which an editor accepts or rejects.",
  editor: "You can edit this dictionary, and review what others request.",
};

const search = byId("search");

function showPlace() {
  const { view, term } = here();
  search.value = view === "word" ? term : "";
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.dataset.views.split(" ").includes(view) ? "page" : null;
  }
}

export function showHeader() {
  document.documentElement.dataset.theme = settings.theme ?? "";
}

function set(name, value) {
  settings[name] = value;
  sessionChanged();
}

function signOut() {
  settings.token = null;
  location.reload();
}

function account({ author, role, store, version }) {
  return div(
    { class: "stack account" },
    p(author && `Signed in as ${author}. `, RIGHTS[role]),
    settings.token ? div(button({ click: signOut }, "Sign out")) : tokenForm(),
    p({ class: "hint" }, `${store} · Nearword ${version}`),
  );
}

function openSettings() {
  const theme = choice(THEMES, settings.theme ?? "", (value) => set("theme", value));
  openDialog(
    "Settings",
    labelled("Colours", theme),
    checkbox("Show offensive words, marked", settings.offensive, (on) => set("offensive", on)),
    session.server && account(session.server),
  );
}

function startSearch() {
  search.form.append(withCompletion(search, { chosen: () => search.form.requestSubmit() }));
  search.form.addEventListener("submit", () => {
    if (search.value.trim()) go({ term: search.value.trim() });
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping(event)) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
}

/** The header grows with its bars, and the styles keep what is focused clear of it. */
function shareHeight() {
  const header = document.querySelector("header");
  const share = () =>
    document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
  new ResizeObserver(share).observe(header);
}

export function startHeader() {
  startSearch();
  shareHeight();
  byId("settings").addEventListener("click", openSettings);
  addEventListener("hashchange", showPlace);
  showPlace();
  showHeader();
}
