// Saying things in plain words.

const LISTS = new Intl.ListFormat("en-GB");

export const number = (count) => count.toLocaleString("en");

export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;

export const quoted = (...terms) => LISTS.format(terms.map((term) => `“${term}”`));

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const VERBS = {
  Added: "Add",
  Cleared: "Clear",
  Corrected: "Correct",
  Dropped: "Drop",
  Labelled: "Label",
  Made: "Make",
  Merged: "Merge",
  Removed: "Remove",
  Renamed: "Rename",
};

/** A summary of what was done, as something still to do. */
export const asWish = (summary) =>
  summary.replace(/(?<=^|[:;] )[A-Z][a-z]+/g, (verb) => VERBS[verb] ?? verb);

/** What the second word of a pair can be to the first. */
export const RELATIONS = {
  synonym: { name: "Synonym", heading: "Synonyms", phrase: "a synonym of" },
  antonym: { name: "Opposite", heading: "Opposites", phrase: "the opposite of" },
  related: { name: "Related", heading: "Related", phrase: "related to" },
  similar: { name: "Similar", heading: "Similar", phrase: "similar to" },
  broader: { name: "Broader", heading: "Broader", phrase: "broader than" },
  narrower: { name: "Narrower", heading: "Narrower", phrase: "narrower than" },
  see_also: { name: "See also", heading: "See also", phrase: "a cross-reference from" },
  association: { name: "Associated", heading: "Loosely associated", phrase: "associated with" },
};

export const PARTS_OF_SPEECH = {
  noun: "Noun",
  verb: "Verb",
  adjective: "Adjective",
  adverb: "Adverb",
};

/** The time, with the date unless that is today. */
export function when(time) {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { timeStyle: "short", ...(!today && { dateStyle: "medium" }) });
}
