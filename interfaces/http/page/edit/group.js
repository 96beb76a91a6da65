// Adding a group of synonyms, and reading a list of terms as people type it.

import { withCompletion } from "../parts/completion.js";
import { put, tags } from "../parts/dom.js";
import { checkbox, choice, labelled } from "../parts/fields.js";
import { PARTS_OF_SPEECH } from "../parts/wording.js";
import { editDialog, step } from "./send.js";

const { input, li, span, ul } = tags;

// A term in quotation marks, or one that runs to a separator. A comma within a number is none.
const TERM = /\s*(?:["“]([^"“”]+)["”]|((?:\d,(?=\d)|[^,;，；、،\n])+))/g;

export function termsIn(text) {
  const terms = [...text.matchAll(TERM)].map(([, inQuotes, plain]) => (inQuotes ?? plain).trim());
  return [...new Set(terms.filter(Boolean))];
}

export function groupDialog(text = "") {
  const words = input({
    value: text,
    required: true,
    placeholder: "merry, jolly, cheery",
    input: preview,
  });
  const read = ul({ class: "chips", "aria-label": "The words as they will be added" });
  const pos = choice({ "": "Not given", ...PARTS_OF_SPEECH });
  let oneWay = false;

  function preview() {
    const terms = termsIn(words.value);
    put(
      read,
      terms.map((term) => li({ class: "chip" }, span({ dir: "auto" }, term))),
    );
    words.setCustomValidity(terms.length < 2 ? "Give two words or more, with commas between." : "");
  }

  function edit() {
    const terms = termsIn(words.value);
    const [first, ...rest] = terms;
    const remarks = { pos: pos.value || undefined };
    const added = oneWay
      ? step("add_rule", { terms: [first], targets: rest, ...remarks })
      : step("add_clique", { terms, ...remarks });
    return { steps: [added], leadsTo: { term: first } };
  }

  const hint = "With commas between. Put a phrase that has a comma in quotation marks.";
  const content = [
    labelled("Words that mean the same", withCompletion(words, { several: true }), hint),
    read,
    labelled("Part of speech", pos),
    checkbox(
      "One way: the others replace the first, and not the reverse",
      false,
      (on) => (oneWay = on),
    ),
  ];
  preview();
  return editDialog({ title: "New group of synonyms", content, verb: "Add group", edit });
}
