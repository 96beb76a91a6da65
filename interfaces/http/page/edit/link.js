// Edits of one link: adding it, and the dialog that changes, labels or removes it.

import { tags } from "../parts/dom.js";
import { choice, labelled } from "../parts/fields.js";
import { RELATIONS, quoted } from "../parts/wording.js";
import { addressOf } from "../shell/place.js";
import { termsIn } from "./group.js";
import { editDialog, quickEdit, step } from "./send.js";

const { a, button, input } = tags;

function addStep(head, term, relation) {
  const pair = { a: head, b: term };
  if (relation === "synonym" || relation === "antonym") return step(`add_${relation}`, pair);
  return step("add_related", { ...pair, relation });
}

/** Synonyms that are added together share a sense, so they become one group. */
export function addLinks(head, terms, relation) {
  const together = relation === "synonym" && terms.length > 1;
  const steps = together
    ? [step("add_clique", { terms: [head, ...terms] })]
    : terms.map((term) => addStep(head, term, relation));
  const title = `Add ${quoted(...terms)} as ${RELATIONS[relation].phrase} ${quoted(head)}`;
  return quickEdit(title, { steps });
}

export const removeLink = (head, term) =>
  quickEdit(`Remove the link between ${quoted(head, term)}`, {
    steps: [step("remove_link", { a: head, b: term })],
  });

const takesLabels = (relation) => relation !== "antonym" && relation !== "association";

/** The old labels go first: they hold the old kind, and no opposite can have any. */
function changesTo(head, { term, ...old }, relation, labels) {
  const label = (labels) => step("label_term", { term, other: head, labels });
  if (relation === old.relation)
    return labels.join() === old.own_labels.join() ? [] : [label(labels)];
  const steps = [
    old.own_labels.length > 0 && label([]),
    old.relation === "antonym" && step("remove_antonym", { a: head, b: term }),
    addStep(head, term, relation),
    labels.length > 0 && takesLabels(relation) && label(labels),
  ];
  return steps.filter(Boolean);
}

export function linkDialog(head, link) {
  const { term, relation } = link;
  const kinds = Object.entries(RELATIONS)
    .filter(([each]) => each !== "association" || each === relation)
    .map(([each, { phrase }]) => [each, `${phrase} ${quoted(head)}`]);
  const kind = choice(kinds, relation, (chosen) => (labelField.hidden = !takesLabels(chosen)));
  const labels = input({
    value: link.own_labels.join(", "),
    placeholder: "informal, dated",
    autocapitalize: "off",
  });
  const labelField = labelled("Labels", labels, `How ${quoted(term)} is used in this sense.`);
  labelField.hidden = !takesLabels(relation);

  const close = ({ target }) => target.closest("dialog").close();
  function remove(event) {
    close(event);
    removeLink(head, term);
  }
  editDialog({
    title: term,
    content: [
      labelled("Kind of link", kind),
      labelField,
      a({ class: "link", href: addressOf({ term }), click: close }, `Go to ${quoted(term)}`),
    ],
    other: button({ type: "button", class: "other", click: remove }, "Remove link"),
    verb: "Save",
    edit: () => ({ steps: changesTo(head, link, kind.value, termsIn(labels.value)) }),
  });
}
