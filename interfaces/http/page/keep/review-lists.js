// What the review screen lists.
//
// An item has a `key`, a `title`, a `byline` and `detail()`, which makes an element. If the user
// may decide it, `accept()` and `reject()` resolve to whether they did.

import { saving, undoAction } from "../edit/undo.js";
import { ask } from "../parts/dialog.js";
import { DIFF_LIMIT, diffView } from "../parts/diff.js";
import { put, tags } from "../parts/dom.js";
import { labelled } from "../parts/fields.js";
import { termLinks } from "../parts/terms.js";
import { asWish, counted, quoted, when } from "../parts/wording.js";
import { get, post } from "../shell/api.js";
import { say } from "../shell/notices.js";
import { session } from "../shell/session.js";

const { div, input, p, q } = tags;

const REQUESTS = 200;
const PROPOSALS = 20;

/** The next item needn't wait for the screen to be redrawn. */
async function decide(name, body, done) {
  const { revision } = await saving(() => post(name, body));
  say(done, revision && undoAction(revision));
  return true;
}

function diffOf(name, parameters) {
  const node = div({ "aria-busy": "true" }, p({ class: "hint" }, "Loading…"));
  const fault = (error) => p({ class: "fault" }, error.message);
  get(name, { ...parameters, limit: DIFF_LIMIT })
    .then(diffView, fault)
    .then((view) => {
      put(node, view);
      node.ariaBusy = null;
    });
  return node;
}

const remark = (text) => text && [" · ", q({ dir: "auto" }, text)];

const requestHeading = ({ id, state, summary, author, time, reason }) => ({
  key: `${state} ${id}`,
  title: asWish(summary),
  byline: [`${author} · ${when(time)}`, remark(reason)],
});

function openRequest(request) {
  const { id } = request;
  const summary = asWish(request.summary);
  function reject() {
    const reason = input({ required: true, maxlength: 500 });
    return ask({
      title: `Reject “${summary}”`,
      content: labelled("Reason", reason, "Whoever made the request will see it."),
      verb: "Reject",
      action: () => decide("reject", { id, reason: reason.value }, `Rejected: ${summary}`),
    });
  }
  const accept = () => decide("accept", { id }, `Accepted: ${summary}`);
  const detail = () => diffOf("request_diff", { id });
  return { ...requestHeading(request), detail, ...(session.isEditor && { accept, reject }) };
}

function decidedRequest(request) {
  const { state, reviewer, reply, revision } = request;
  const heading = requestHeading(request);
  const byline = [heading.byline, ` · ${state} by ${reviewer}`, remark(reply)];
  const detail = () => (revision ? diffOf("diff", { start: revision - 1, end: revision }) : div());
  return { ...heading, byline, detail };
}

function proposal({ term, synonym, shared }) {
  const [pair, names] = [{ a: term, b: synonym }, quoted(term, synonym)];
  const accept = () => decide("add_synonym", pair, `Added the synonyms ${names}`);
  const reject = () => decide("reject_proposal", pair, `${names} won't be proposed again`);
  return {
    key: JSON.stringify(pair),
    title: `${term} and ${synonym}`,
    byline: `${counted(shared, "linked word")} in common`,
    detail: () => p({ class: "detail" }, "Are these synonyms? See ", termLinks([term, synonym])),
    ...(session.isEditor && { accept, reject }),
  };
}

export const LISTS = {
  requests: {
    title: "Requests",
    empty: "No request is waiting.",
    items: async (signal) => (await get("requests", { limit: REQUESTS }, signal)).map(openRequest),
  },
  proposals: {
    title: "Proposals",
    empty: "Nearword finds no likely synonyms that are missing.",
    items: async (signal) => (await get("propose", { k: PROPOSALS }, signal)).map(proposal),
  },
  decided: {
    title: "Decided",
    empty: "No request has been decided yet.",
    async items(signal) {
      const inState = (state) => get("requests", { state, limit: REQUESTS }, signal);
      const requests = (await Promise.all(["accepted", "rejected"].map(inState))).flat();
      return requests.sort((a, b) => b.reviewed.localeCompare(a.reviewed)).map(decidedRequest);
    },
  },
};
