// Dialogs. The browser keeps the focus inside one, and gives it back afterwards.

import { tags } from "./dom.js";

const { button, dialog, div, form, h2, p } = tags;

export function openDialog(title, ...content) {
  const close = button(
    { class: "quiet close", "aria-label": "Close", click: () => node.close() },
    "×",
  );
  const body = div({ class: "stack" }, h2(title), content);
  const node = dialog({ "aria-label": title, close: () => node.remove() }, body, close);
  document.body.append(node);
  node.showModal();
  return node;
}

/**
 * A dialog with a form, whose button says `verb` and runs `action`. If the server refuses that,
 * the dialog says why and keeps what was typed. Resolves to whether the action was done.
 */
export function ask({ title, content, verb, action = () => {}, dangerous = false, other }) {
  const fault = p({ class: "fault", role: "alert" });
  async function submit() {
    fault.textContent = "";
    try {
      await action();
      node.close("done");
    } catch (error) {
      if (!("status" in error) || !node.open) throw error;
      fault.textContent = error.message;
    }
  }
  // Where Enter would destroy something at once, the focus starts on Cancel.
  const cancel = { type: "button", autofocus: dangerous, click: () => node.close() };
  const buttons = div(
    { class: "row actions" },
    other,
    button(cancel, "Cancel"),
    button({ class: dangerous ? "danger" : "primary" }, verb),
  );
  const node = openDialog(title, form({ class: "stack", submit }, content, fault, buttons));
  return new Promise((closed) => {
    node.addEventListener("close", () => closed(node.returnValue === "done"));
  });
}
