// The files screen: importing a file, downloading the dictionary, and the files it came from.

import { editDialog, step } from "../edit/send.js";
import { put, save, tags } from "../parts/dom.js";
import { choice, labelled } from "../parts/fields.js";
import { fill } from "../parts/focus.js";
import { counted, quoted } from "../parts/wording.js";
import { get, request } from "../shell/api.js";
import { say, sayFailure, whileSaying } from "../shell/notices.js";
import { go } from "../shell/place.js";
import { session } from "../shell/session.js";
import { formatNames, importPreview, leftOut } from "./import.js";

const { button, div, form, h1, h2, input, li, p, section, span, ul } = tags;

const preview = div({ id: "import" }); // It outlasts the screen, so words can be looked up meanwhile.

function choose(file) {
  go({ view: "files" });
  put(
    preview,
    importPreview(file, () => put(preview)),
  );
}

/** A file may be dropped anywhere. Left to itself, the browser would leave the page for it. */
export function startDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const { files } = event.dataTransfer;
    if (!session.isEditor) sayFailure("Only an editor can import a file.");
    else if (files.length !== 1) sayFailure("Drop one file at a time.");
    else choose(files[0]);
  });
}

function importCard() {
  function change() {
    choose(picker.files[0]);
    picker.value = ""; // Or the same file, once mended, couldn't be chosen again.
  }
  const picker = input({ type: "file", hidden: true, change });
  const zone = div(
    { class: "drop" },
    p("Drop a file here: a spreadsheet, a list of synonyms or a thesaurus."),
    button({ click: () => picker.click() }, "Choose a file"),
    p({ class: "hint" }, "You will see what it changes before anything does."),
    picker,
  );
  return section({ class: "card stack" }, h2("Import"), zone, preview);
}

function fileName({ headers }) {
  const [, encoded, plain] = headers
    .get("Content-Disposition")
    .match(/filename\*=utf-8''(.+)|filename="(.+)"/i);
  return plain ?? decodeURIComponent(encoded);
}

function downloadCard() {
  const format = choice(formatNames(session.server.export_formats), "xlsx");
  const lacking = div();
  async function download() {
    const response = await request("export_file", { format: format.value });
    save(fileName(response), await response.blob());
    put(lacking, leftOut(JSON.parse(response.headers.get("Nearword-Left-Out") ?? "{}")));
    return fileName(response);
  }
  async function submit() {
    say(`Downloaded ${await whileSaying("Preparing the file…", download())}`);
  }
  const fields = form(
    { class: "row bottom", submit },
    labelled("Format", format),
    button("Download"),
  );
  return section(
    { class: "card stack" },
    h2("Download"),
    p("The whole dictionary, with every edit."),
    fields,
    lacking,
  );
}

function sourceItem({ name, format, entries }) {
  const remove = () =>
    void editDialog({
      title: `Remove ${quoted(name)}?`,
      content: p("All that this file brought goes, and the edits stay. This can be undone."),
      verb: "Remove",
      dangerous: true,
      edit: () => ({ steps: [step("drop_source", { name })] }),
    });
  const size = format === "text" ? counted(entries, "word") : counted(entries, "entry", "entries");
  const isFile = format !== "edits";
  return li(
    span({ dir: "auto" }, isFile ? name : "Edits"),
    isFile &&
      session.isEditor &&
      button({ class: "reverse", "aria-label": `Remove ${name}`, click: remove }, "Remove"),
    p({ class: "hint byline" }, size),
  );
}

export function filesScreen() {
  const list = ul({ id: "sources", class: "rows" });
  const sources = section({ class: "card" }, h2("What the dictionary is made of"), list);
  async function update(_, signal) {
    const found = (await get("sources", {}, signal)).filter((source) => source.entries);
    fill(list, found.map(sourceItem));
    sources.hidden = !found.length;
  }
  const cards = [session.isEditor && importCard(), downloadCard(), sources];
  return {
    node: div({ class: "narrow stack" }, div({ class: "title" }, h1("Files")), cards),
    update,
  };
}
