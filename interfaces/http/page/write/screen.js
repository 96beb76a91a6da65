// The writing screen. There is one, so that the text keeps its undo while a word is looked up.

import { isTouch, put, save, tags } from "../parts/dom.js";
import { session } from "../shell/session.js";
import { offersPanel } from "./offers.js";
import { Sheet } from "./sheet.js";
import { onTextElsewhere, storeText, storedText } from "./storage.js";

const { button, div, h1, p } = tags;

const KEPT = "Kept in this browser";
const NOT_KEPT = "Too long to keep in this browser. Download it before you leave.";

let screen;

function toolbar(sheet) {
  function tool(name, act) {
    function click() {
      if (!isTouch()) sheet.field.focus();
      act();
    }
    return button({ click }, name);
  }
  const undo = tool("Undo", () => sheet.take("undo"));
  const redo = tool("Redo", () => sheet.take("redo"));
  const download = tool("Download", () => save("text.txt", sheet.spot.text));
  const clear = tool("Clear", () => sheet.replace(0, sheet.spot.text.length, ""));
  const status = p({ id: "kept", role: "status" });

  function show(kept) {
    undo.disabled = !sheet.steps.undo.length;
    redo.disabled = !sheet.steps.redo.length;
    download.disabled = clear.disabled = !sheet.spot.text;
    status.className = kept ? "hint" : "fault";
    put(status, sheet.spot.text && (kept ? KEPT : NOT_KEPT));
  }
  sheet.addEventListener("change", () => show(storeText(sheet.spot.text)));
  sheet.addEventListener("adopt", () => show(true));
  show(true);
  return div(
    { class: "title" },
    h1("Write"),
    status,
    div({ class: "row" }, undo, redo, download, clear),
  );
}

function makeScreen() {
  const sheet = new Sheet(storedText());
  const offers = offersPanel(sheet);
  const node = div({ class: "write" }, toolbar(sheet), sheet.node, offers.node);
  sheet.takeUndoKeys(node);
  sheet.field.lang = session.server.language ?? "";
  onTextElsewhere((text) => sheet.adopt(text));

  function enter() {
    if (!isTouch()) sheet.field.focus();
    sheet.revealCursor();
    offers.refresh();
  }
  return { node, update: async () => offers.refresh(), enter };
}

export const writeScreen = () => (screen ??= makeScreen());
