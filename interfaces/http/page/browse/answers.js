// All that a word's screen shows, asked of the server without the senses that are subtracted.

import { get, instead } from "../shell/api.js";
import { settings } from "../shell/settings.js";
import { huesOf, mapSize } from "./map.js";

const SYNONYMS = 1000;
const OPPOSITES = 1000;
const CLOSEST = 12;
const LEADING = 12; // The senses of the first so many synonyms are never folded away.
const TELLING = 12; // The terms of a sense that stand for it, when it is subtracted.

/** The terms of a sense that could hardly replace the word, such as its narrower ones. */
function remoteTerms({ terms, synonyms, offensive_terms }) {
  const listed = new Set(synonyms.map((item) => item.term));
  const item = (term) => ({ term, offensive: offensive_terms.includes(term) });
  return terms.filter((term) => !listed.has(term)).map(item);
}

/** The senses are the map's, so that the two agree. A synonym is under each that holds it. */
function bySense(senses, synonyms) {
  const lists = senses.map((sense) => ({ ...sense, holds: new Set(sense.terms), synonyms: [] }));
  const rest = { name: senses.length ? "More words" : "All", synonyms: [], remote: [] };
  function homesOf(item) {
    const holding = lists.filter((sense) => sense.holds.has(item.term));
    if (holding.length) return holding;
    const named = lists.find((sense) => sense.stated && sense.name === item.sense);
    return [named ?? lists.find((sense) => sense.cohort.includes(item.term)) ?? rest];
  }
  for (const [rank, item] of synonyms.entries()) {
    const homes = homesOf(item);
    const best = homes.find((sense) => sense.name === item.sense) ?? homes[0];
    for (const home of homes) home.synonyms.push({ ...item, isHome: home === best });
    best.leading ||= rank < LEADING;
  }
  for (const sense of lists) {
    sense.synonyms.sort((a, b) => b.isHome - a.isHome);
    sense.remote = remoteTerms(sense);
  }
  return rest.synonyms.length ? [...lists, rest] : lists;
}

/** The terms that only the subtracted senses have. */
function termsOnlyIn(subtracted, kept) {
  const keeps = new Set(kept.flatMap((sense) => sense.terms));
  return subtracted.map((sense) => sense.terms.filter((term) => !keeps.has(term)));
}

/** `names` are those of the senses to subtract. */
export async function askAbout(term, names, signal) {
  const ask = (name, more) => get(name, { term, offensive: settings.offensive, ...more }, signal);
  // The server refuses to group too many links, or to search when nothing of a word is left.
  const orElse = (value) => instead([400], value);

  const all = names.length ? await ask("senses").catch(orElse([])) : null;
  const subtracted = all?.filter((sense) => names.includes(sense.name)) ?? [];
  const kept = all?.filter((sense) => !subtracted.includes(sense)) ?? [];
  const nothingLeft = subtracted.length > 0 && !kept.length;
  const gone = termsOnlyIn(subtracted, kept);
  const without = gone.flatMap((terms) => terms.slice(0, TELLING));
  const withoutNames = subtracted.map((sense) => sense.name);

  const [synonyms, map, opposites, closest] = await Promise.all([
    ask("synonyms", { k: SYNONYMS }),
    nothingLeft ? null : ask("map", { without: withoutNames, ...mapSize() }).catch(orElse(null)),
    nothingLeft ? [] : ask("opposites", { without, k: OPPOSITES }),
    nothingLeft ? [] : ask("neighbors", { without, k: CLOSEST }).catch(orElse([])),
  ]);
  const hues = map ? huesOf(map) : new Map();
  const senses = bySense(all ?? map?.senses ?? [], synonyms).map((sense) => ({
    ...sense,
    hue: hues.get(sense.number),
    subtracted: withoutNames.includes(sense.name),
  }));
  return { term, senses, map, opposites, closest, nothingLeft };
}
