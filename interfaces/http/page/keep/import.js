// Importing a file: first a trial that shows how it reads and what it changes, then the import.

import { announce } from "../edit/send.js";
import { saving } from "../edit/undo.js";
import { diffView } from "../parts/diff.js";
import { put, tags } from "../parts/dom.js";
import { checkbox, choice, labelled } from "../parts/fields.js";
import { RELATIONS, number, quoted, sentence } from "../parts/wording.js";
import { get, upload } from "../shell/api.js";
import { session } from "../shell/session.js";
import { latest } from "../shell/timing.js";

const { button, details, div, h3, input, li, p, span, summary, ul } = tags;

const LISTED = 8;
const HEADERS = { "": "Let Nearword tell", true: "Column names", false: "Words" };

// The server's advice names options as the command line does. These are their fields here.
const FIELDS = {
  format: "Format",
  header: "First row",
  "no-header": "First row",
  columns: "Columns",
  encoding: "Encoding",
  language: "Language",
  source: "Import as",
  "skip-bad": "Skip lines that can't be read",
};

const inOurWords = (message) =>
  message.replace(/`?--([a-z-]+)`?/g, (option, name) =>
    name in FIELDS ? quoted(FIELDS[name]) : option,
  );

export const formatNames = (formats) =>
  Object.fromEntries(formats.map(({ name, description }) => [name, sentence(description)]));

function listing(heading, items) {
  if (!items.length) return null;
  const more = items.length > LISTED && `and ${number(items.length - LISTED)} more`;
  const lines = [...items.slice(0, LISTED), more].filter(Boolean);
  return div(
    h3(heading),
    ul(
      { class: "bullets" },
      lines.map((line) => li({ dir: "auto" }, line)),
    ),
  );
}

/** `counts` says how much was left out for each reason. */
export const leftOut = (counts) =>
  listing(
    "Left out",
    Object.entries(counts).map(([reason, count]) => `${sentence(reason)}: ${number(count)}`),
  );

function entryLine({ kind, terms, targets, relation }) {
  const words = (side) => side.slice(0, 12).join(" · ") + (side.length > 12 ? " …" : "");
  const between = kind === "rule" ? "leads to" : `${RELATIONS[relation].heading.toLowerCase()}:`;
  return [
    words(terms),
    targets.length > 0 && [span({ class: "hint" }, ` — ${between} `), words(targets)],
  ];
}

const reportView = (report) => [
  listing("The file starts like this", report.sample.map(entryLine)),
  diffView(report.diff),
  listing(
    "Where your corrections stand against the file",
    report.overruled.map((each) => each.message),
  ),
  listing(
    "Skipped",
    report.skipped.map(({ line, cause }) => (line ? `Line ${line}: ${cause}` : cause)),
  ),
  leftOut(report.left_out),
];

/** The fields that set `options`. Each calls `changed`. */
function optionFields(options, changed) {
  const setter = (name) => (value) => {
    options[name] = value;
    changed();
  };
  const text = (name, placeholder, read = (value) => value) =>
    input({
      placeholder,
      autocapitalize: "off",
      change: ({ target }) => setter(name)(read(target.value.trim())),
    });
  const formats = { "": "Let Nearword tell", ...formatNames(session.server.import_formats) };
  const fields = div(
    { class: "fields" },
    labelled(FIELDS.format, choice(formats, "", setter("format"))),
    labelled(FIELDS.header, choice(HEADERS, "", setter("header"))),
    labelled(
      FIELDS.columns,
      text("columns", "term, synonyms", (value) => value.split(/\s*,\s*/)),
    ),
    labelled(FIELDS.encoding, text("encoding", "utf-8")),
    labelled(FIELDS.language, text("language", "en")),
    checkbox(FIELDS["skip-bad"], false, setter("skip_bad")),
  );
  return details(summary("How to read the file"), fields);
}

/** A file with the name of an earlier one is its new version, or else a source of its own. */
function sourceField(name, taken, chosen) {
  let copy = 2;
  while (taken.includes(`${name} (${copy})`)) copy++;
  const sources = {
    [name]: `The new version of ${name}`,
    [`${name} (${copy})`]: "A separate file, beside the earlier one",
  };
  return labelled(FIELDS.source, choice(sources, name, chosen));
}

/** `close` takes the preview away. */
export function importPreview(file, close) {
  const options = { name: file.name };
  const source = div();
  const result = div({ class: "stack", role: "status" });
  const accept = button({ class: "primary", disabled: true, click: bringIn }, "Import");
  let content; // Read once, so that what is imported is what was shown.

  async function prepare(signal) {
    const taken = (await get("sources", {}, signal)).map(({ name }) => name);
    content = await file.arrayBuffer();
    if (!taken.includes(file.name)) return;
    options.source = file.name;
    put(
      source,
      sourceField(file.name, taken, (name) => tryOut({ source: name })),
    );
  }

  const tryOut = latest(async (signal, changes) => {
    Object.assign(options, changes);
    accept.disabled = true;
    put(result, p({ class: "hint working" }, "Reading the file…"));
    try {
      if (!content) await prepare(signal);
      const report = await upload("import_file", { ...options, dry_run: true }, content, signal);
      put(
        result,
        report.changes
          ? reportView(report)
          : p("The dictionary already has all that is in this file."),
      );
      accept.disabled = !report.changes;
    } catch (error) {
      if (signal.aborted) return;
      put(result, p({ class: "fault" }, inOurWords(error.message)));
      fields.open = true;
    }
  });

  async function bringIn() {
    const report = await saving(() => upload("import_file", options, content));
    close();
    await announce({ ...report, summary: `Imported ${file.name}` });
  }

  const fields = optionFields(options, () => tryOut());
  const buttons = div({ class: "row" }, accept, button({ click: close }, "Cancel"));
  tryOut();
  return div(
    { class: "stack" },
    h3({ class: "file", dir: "auto" }, file.name),
    source,
    result,
    fields,
    buttons,
  );
}
