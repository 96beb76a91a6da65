// A word's screen: its synonyms by sense or, while editing, the desk; and beside them the rest.

import { desk } from "../edit/desk.js";
import { groupDialog, termsIn } from "../edit/group.js";
import { termActions } from "../edit/term.js";
import { put, tags } from "../parts/dom.js";
import { fill } from "../parts/focus.js";
import { chip, termAttributes, termLinks } from "../parts/terms.js";
import { quoted } from "../parts/wording.js";
import { get } from "../shell/api.js";
import { session, setEditing } from "../shell/session.js";
import { settings } from "../shell/settings.js";
import { askAbout } from "./answers.js";
import { mapCard } from "./map.js";
import { nearbyCards } from "./nearby.js";
import { senseList } from "./senses.js";

const { button, div, h1, p, section, ul } = tags;

/** How the term was found, and which others the user may have meant. */
function origin(text, { term, by, bases: allBases, others }) {
  const bases = allBases.filter((base) => base !== term);
  const notes = [
    by !== "identity" && `Found for ${quoted(text)}`,
    bases.length > 0 && ["Also a form of ", termLinks(bases)],
    others.length > 0 && ["See also ", termLinks(others)],
    session.editing && "Choose a word below to change its link",
  ];
  return notes.filter(Boolean).map((note, at) => [at > 0 && " · ", note]);
}

function unknownNote(text, { status, message, suggestions = [] }) {
  const several = termsIn(text).length > 1;
  function add() {
    setEditing(true);
    if (several) groupDialog(text);
  }
  const mayAdd = status === 404 && session.mayChange && (several || !session.editing);
  return [
    p(status === 404 ? "This isn't in the dictionary." : message),
    suggestions.length > 0 && [
      p("Did you mean"),
      ul(
        { id: "spellings", class: "chips" },
        suggestions.map((term) => chip({ term })),
      ),
    ],
    mayAdd && div(button({ click: add }, several ? "Add these as synonyms" : "Add this word")),
  ];
}

export function wordScreen() {
  const title = div({ class: "title" });
  const heading = h1({ id: "headword" });
  const about = p({ id: "about", class: "hint" });
  const actions = div({ class: "row" });
  const unknown = section({ id: "unknown", class: "card stack" });
  const map = mapCard((number) => senses?.reveal(number));
  const senses = session.editing ? null : senseList(map.point);
  const links = session.editing ? desk() : null;
  const nearby = nearbyCards();
  const side = div({ class: "stack side" }, map.node, nearby.nodes);
  put(title, heading, about, actions);

  function name(term, known) {
    put(heading, tags.span(termAttributes(term), term));
    unknown.hidden = known;
    side.hidden = !known;
    if (senses) senses.node.hidden = !known;
    fill(actions, known && session.editing && termActions(term));
  }

  function showUnknown(text, refusal) {
    name(text, false);
    put(about);
    fill(unknown, unknownNote(text, refusal));
    links?.show(text, [], refusal.status === 404 && termsIn(text).length === 1);
  }

  async function update(place, signal) {
    let match;
    try {
      match = await get("lookup", { term: place.term }, signal);
    } catch (error) {
      if (![400, 404].includes(error.status)) throw error;
      return showUnknown(place.term, error);
    }
    const { term } = match;
    const [word, linked] = await Promise.all([
      askAbout(term, session.editing ? [] : place.without, signal),
      links && get("links", { term, offensive: settings.offensive }, signal),
    ]);
    name(term, true);
    put(about, origin(place.term, match));
    map.show(word);
    nearby.show(word);
    senses?.show(word);
    links?.show(term, linked, true);
  }

  const lead = div({ class: "stack lead" }, unknown, (senses ?? links).node);
  return { node: div({ class: "word" }, title, lead, side), update };
}
