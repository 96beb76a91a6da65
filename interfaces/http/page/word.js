// The view of the place in the address: a term, a text that is none, or the welcome.

import { get, latest } from "./api.js";
import { byId, chip, counted, termLink, toast } from "./dom.js";
import { fill } from "./keys.js";
import { lightUp } from "./lights.js";
import { mapSize, showMap } from "./map.js";
import { go, place } from "./place.js";
import { showClosest, showOpposites, showSenses, showSubtracted } from "./senses.js";

const ALL = 20_000; // The limit on a term's links.
const EXAMPLES = ["bright", "spring", "sound", "fair", "happy"];
const BEGINNINGS = ["bel", "cla", "for", "mai", "ver"]; // For a dictionary without those.

const main = document.querySelector("main");
const termChips = (terms) => terms.map((term) => chip(termLink(term)));

function setView(view, headword = "", about = "") {
  if (headword !== byId("headword").textContent) byId("senses").scrollTop = 0;
  main.dataset.view = view;
  document.title = headword ? `${headword} · Nearword` : "Nearword";
  byId("headword").textContent = byId("headword").dataset.term = headword;
  byId("about").textContent = about;
}

async function showWelcome(signal) {
  const first = (prefix) => get("terms", { prefix, limit: 1 }, signal);
  const starting = async (prefixes) => (await Promise.all(prefixes.map(first))).flat();
  let terms = (await starting(EXAMPLES)).filter((term) => EXAMPLES.includes(term));
  if (terms.length < 4) terms = await starting(BEGINNINGS);
  if (terms.length < 4) terms = await get("terms", { limit: 5 }, signal);
  setView("welcome");
  byId("invitation").textContent = terms.length
    ? "Look one up to see its senses on a map, or start from one of these."
    : "This dictionary is empty. Look up a word to give it its first synonym.";
  fill(byId("examples"), termChips(terms));
}

function showUnknown(text, suggestions) {
  const editable = !document.body.classList.contains("read-only");
  setView("unknown", text, `is not in this dictionary.${editable ? " A link would add it." : ""}`);
  byId("unknown").hidden = !suggestions.length;
  fill(byId("spellings"), termChips(suggestions));
}

async function showWord(signal, text, subtracted) {
  const { term, by } = await get("lookup", { term: text }, signal);
  const without = subtracted.flat();
  const [map, closest, opposites, synonyms] = await Promise.all([
    get("map", { term, without, ...mapSize() }, signal),
    get("neighbors", { term, without, k: 12 }, signal),
    get("opposites", { term, k: 10 }, signal),
    get("neighbors", { term, relation: "synonym", k: ALL }, signal),
  ]);
  const facts = [
    by !== "identity" && `for “${text}”`,
    !without.length && counted(synonyms.length, "synonym"),
    counted(map.senses.length, "sense") + (without.length ? " left" : ""),
    map.regions.length < map.senses.length && `${map.regions.length} on the map`,
  ];
  setView("word", term, facts.filter(Boolean).join(" · "));
  showSubtracted(subtracted);
  showMap(map);
  showSenses(map, new Set(synonyms.map((synonym) => synonym.term)));
  showClosest(closest);
  showOpposites(term, opposites);
}

export const showPlace = latest(async (signal) => {
  const { term, subtracted } = place();
  try {
    await (term ? showWord(signal, term, subtracted) : showWelcome(signal));
  } catch (error) {
    if (error.status !== 400 && error.status !== 404) throw error;
    if (subtracted.length) {
      // Nothing would be left of the word, or a subtracted term has been removed.
      toast(error.message, "error");
      go(term, subtracted.slice(0, -1), { replace: true });
    } else if (error.status === 404) showUnknown(term, error.suggestions);
    else {
      setView("unknown", term, error.message);
      byId("unknown").hidden = true;
    }
  }
  lightUp();
});
