"""Commands that make stores, fill and empty them, and look after them."""

import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.diffs import show_preview
from nearword.interfaces.cli.edits import DryRun
from nearword.interfaces.cli.output import counted, say
from nearword.models.entries import Entry
from nearword.store.store import Store

FILES = "Stores and files"
_PREVIEWED = 200

Language = Annotated[str | None, typer.Option(help="A code such as en or fr.")]
Target = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


@command(FILES, "import", signed=True)
def import_(
    run: Run,
    file: Annotated[str, typer.Argument(help="A file, a WordNet folder, or - for standard input.")],
    format: Annotated[
        str | None,
        typer.Option(help="Such as solr, csv, json or mythes, if the file doesn't tell."),
    ] = None,
    source: Annotated[
        str | None, typer.Option(help="The source's name. One that exists is updated.")
    ] = None,
    language: Language = None,
    encoding: Annotated[str | None, typer.Option(help="If the file isn't UTF-8.")] = None,
    columns: Annotated[
        str | None, typer.Option(help="Headings to read, or each column's role: word,synonyms,pos.")
    ] = None,
    header: Annotated[
        bool | None, typer.Option(help="Whether a spreadsheet starts with a header row.")
    ] = None,
    separator: Annotated[
        str | None, typer.Option(help="The character between a CSV file's cells, or tab.")
    ] = None,
    sheet: Annotated[
        list[str] | None, typer.Option(help="A workbook's sheet to read. May be repeated.")
    ] = None,
    transpose: Annotated[
        bool, typer.Option("--transpose", help="Read a spreadsheet's columns as its rows.")
    ] = False,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Import the rest of a file with bad lines.")
    ] = False,
    dry_run: DryRun = False,
    limit: Annotated[
        int | None, typer.Option(help=f"Lines in each list of a dry run. Default: {_PREVIEWED}.")
    ] = None,
) -> None:
    """Import a dictionary, or a newer version of one, into the store at --db."""
    path, origin = run.named("import"), sys.stdin.buffer if file == "-" else file
    options: Any = {
        "source": source,
        "language": language,
        "encoding": encoding,
        "columns": columns and [name.strip() for name in columns.split(",")],
        "header": header,
        "separator": separator,
        "sheets": sheet,
        "transpose": transpose,
        "skip_bad": skip_bad,
        **run.signature,
    }
    preview, store = None, run.store if path.exists() else None
    own = store.language if store else None
    with run.progress() as progress:
        if dry_run:
            folder = run.resources.enter_context(TemporaryDirectory())
            store = store or run.resources.enter_context(Store.create(Path(folder, path.name)))
            most = limit or (None if run.json else _PREVIEWED)
            preview = store.preview_import(origin, format, limit=most, progress=progress, **options)
            report = preview.report
        elif store:
            report = store.import_file(origin, format, progress=progress, **options)
        else:
            report = Store.create_from(path, origin, format, progress=progress, **options)

    def as_text() -> None:
        if not (preview.changes if preview else report.revision):
            say(f"{path.resolve()} already holds all of {report.source}.")
        else:
            state = "Dry run on" if dry_run else f"Revision {report.revision} of"
            say(f"{state} {path.resolve()}: import {report.source} ({report.format})")
            say(
                f"Entries: {report.entries_added:,} added, {report.entries_removed:,} removed, "
                f"{report.entries_unchanged:,} unchanged.",
                f"Terms: {report.terms_added:,} added, {report.terms_removed:,} removed.",
            )
        if report.sample:
            say("The file starts, as read:", *(f"  {_as_read(entry)}" for entry in report.sample))
        if own and report.language and not own.startswith(report.language):
            say(f'The file is in "{report.language}", but the store is in "{own}".')
        _left_out(report.left_out)
        for skipped in report.skipped:
            say(f"Skipped{f' line {skipped.line}' if skipped.line else ''}: {skipped.cause}")
        if preview:
            show_preview(preview)

    more = {
        name: getattr(preview, name) for name in ("diff", "overruled", "corrections") if preview
    }
    run.show({"store": str(path.resolve()), **asdict(report), **more}, as_text)


@command(FILES)
def export(
    run: Run,
    file: Target,
    format: Annotated[
        str | None, typer.Option(help="Such as solr, csv, xlsx or oxt, if the name doesn't tell.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="The language to declare, if not the store's.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that isn't an older export.")
    ] = False,
) -> None:
    """Write the dictionary as edited, or its vectors."""
    report = run.store.export_file(file, format, language=language, force=force)

    def as_text() -> None:
        written = counted(report.written, "record")
        say(f"Wrote {written} as {report.format} to {' and '.join(report.paths)}")
        _left_out(report.left_out)

    run.show(report, as_text)


def _as_read(entry: Entry) -> str:
    """`{a, b}` for a group, `a: b, c` for a list and `a => b` for a rule, cut short if long."""

    def joined(terms: tuple[str, ...]) -> str:
        shown = [f'"{term}"' if set(term) & set(",:{}") else term for term in terms[:8]]
        return ", ".join(shown + ["..."] * (len(terms) > 8))

    if entry.kind == "group":
        return f"{{{joined(entry.terms)}}}"
    if entry.kind == "paradigm":
        return f"{entry.terms[0]}, forms: {joined(tuple(form for form, _ in entry.inflections))}"
    link = {"list": ":", "rule": " =>"}.get(entry.kind, f", {entry.relation}:")
    return f"{joined(entry.terms)}{link} {joined(entry.targets)}"


def _left_out(reasons: dict[str, int]) -> None:
    say(*(f"Left out: {reason} ({count:,})" for reason, count in reasons.items()))
