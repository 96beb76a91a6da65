// Edits of a whole term: renaming it, merging it into another, and deleting it.

import { withCompletion } from "../parts/completion.js";
import { tags } from "../parts/dom.js";
import { labelled } from "../parts/fields.js";
import { quoted } from "../parts/wording.js";
import { editDialog, step } from "./send.js";

const { button, input, p } = tags;

function rename(term) {
  const field = input({ value: term, required: true, dir: "auto", autocapitalize: "off" });
  function edit() {
    const name = field.value.trim();
    return {
      steps: name === term ? [] : [step("rename_term", { term, new: name })],
      leadsTo: { term: name, replace: true },
    };
  }
  const hint = "It keeps its links. If the new spelling is a word here already, use Merge.";
  const content = labelled("New spelling", field, hint);
  editDialog({ title: `Rename ${quoted(term)}`, content, verb: "Rename", edit });
  field.select();
}

function merge(term) {
  const field = input({ required: true });
  function edit() {
    const into = field.value.trim();
    return {
      steps: [step("merge_terms", { term, into })],
      leadsTo: { term: into, replace: true },
    };
  }
  const hint = `That word takes over the links of ${quoted(term)}, which goes.`;
  const content = labelled("Word to keep", withCompletion(field), hint);
  editDialog({ title: `Merge ${quoted(term)} into another word`, content, verb: "Merge", edit });
}

function remove(term) {
  const edit = () => ({ steps: [step("remove_term", { term })] });
  const content = p(
    "The word goes, with all its links, and no import brings it back. This can be undone.",
  );
  editDialog({ title: `Delete ${quoted(term)}?`, content, verb: "Delete", dangerous: true, edit });
}

export const termActions = (term) => [
  button({ click: () => rename(term) }, "Rename"),
  button({ click: () => merge(term) }, "Merge"),
  button({ click: () => remove(term) }, "Delete"),
];
