"""Commands that edit the dictionary, and look back on its edits."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

from nearword.interfaces.cli.app import Run, Term, command
from nearword.interfaces.cli.output import cell, counted, say, table
from nearword.models.entries import FAMILIES, Entry
from nearword.models.errors import InputError, listed
from nearword.models.results import Change, Drift, Shift
from nearword.models.terms import term_key

EDIT, REVIEW = "Edit", "Review"
_SHOWN = 8  # Cliques listed of those that came or went.

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the effect, and change nothing.")]
Pos = Annotated[str | None, typer.Option(help="noun, verb, adjective or adverb.")]
Labels = Annotated[list[str] | None, typer.Option("--label", help="A usage label. Repeatable.")]
Note = Annotated[str | None, typer.Option(help="A gloss or a remark.")]
Related = Annotated[
    str | None,
    typer.Option(help="What B is to A: broader, narrower, similar, see_also or related."),
]


def perform(run: Run, edit: Callable[[], Change], dry_run: bool, watch: Sequence[str] = ()) -> None:
    """Make an edit or preview it, and say what it does."""
    change, drifts = run.store.preview(edit, watch[:3]) if dry_run else (edit(), ())
    data = {"store": str(run.store.path), **asdict(change)}

    def as_text() -> None:
        if not change.summary:
            say(f"Nothing to change in {run.store.path}")
            return
        state = "Dry run on" if dry_run else f"Revision {change.revision} of"
        say(f"{state} {run.store.path}: {change.summary}")
        for sign, cliques in (("+", change.cliques_added), ("-", change.cliques_removed)):
            say(
                *(
                    f"  {sign} {{{listed(c, most=12) if c[12:] else cell(c)}}}"
                    for c in cliques[:_SHOWN]
                )
            )
            if cliques[_SHOWN:]:
                say(f"  {sign} {counted(len(cliques) - _SHOWN, 'more clique')}")
        for title, terms in (
            ("New", change.terms_added),
            ("Removed", change.terms_removed),
            ("Recomputed", change.recomputed),
        ):
            if terms:
                say(f"{title} ({len(terms):,}): {listed(terms)}")
        for each in drifts:
            say("", f"Neighbours of {each.term}:")
            show_shifts(each)

    run.show(data | ({"drifts": drifts} if dry_run else {}), as_text)


def show_shifts(drift: Drift) -> None:
    def move(shift: Shift) -> str:
        if shift.rank_before is None or shift.rank_after is None:
            return "new" if shift.rank_after else "out"
        places = shift.rank_before - shift.rank_after
        return f"{'up' if places > 0 else 'down'} {abs(places)}" if places else ""

    rows = ((shift.term, shift.before, shift.after, move(shift)) for shift in drift.shifts)
    table(("term", "before", "after", "rank"), rows, "None, before or after.")


@command(EDIT)
def add(
    run: Run,
    terms: Annotated[list[str], typer.Argument(metavar="A B [C...]", show_default=False)],
    antonym: Annotated[bool, typer.Option("--antonym", help="A and B are antonyms.")] = False,
    related: Annotated[bool, typer.Option("--related", help="A and B are related.")] = False,
    relation: Related = None,
    pos: Pos = None,
    label: Labels = None,
    note: Note = None,
    dry_run: DryRun = False,
) -> None:
    """Add synonyms, a related pair or an antonym pair."""
    remarks: Any = {"pos": pos, "labels": label or (), "note": note}
    kind: Any = relation or ("related" if related else None)
    if (antonym or kind) and (len(terms) != 2 or (antonym and kind)):
        raise InputError("Give two terms, and one of --antonym, --related and --relation.")

    def edit() -> Change:
        if antonym:
            return run.store.add_antonym(terms[0], terms[1], **remarks)
        if kind:
            return run.store.add_related(terms[0], terms[1], kind, **remarks)
        if len(terms) == 2:
            return run.store.add_synonym(terms[0], terms[1], **remarks)
        return run.store.add_clique(terms, **remarks)

    perform(run, edit, dry_run, terms)


@command(EDIT)
def remove(
    run: Run,
    terms: Annotated[list[str] | None, typer.Argument(metavar="A [B]", show_default=False)] = None,
    entry: Annotated[int | None, typer.Option(help="Remove this entry.", metavar="ID")] = None,
    dry_run: DryRun = False,
) -> None:
    """Remove a term, the link of any kind between two terms, or an entry."""
    match terms or [], entry:
        case [a], None:
            perform(run, lambda: run.store.remove_term(a), dry_run)
        case [a, b], None:
            perform(run, lambda: run.store.remove_link(a, b), dry_run, (a, b))
        case [], int(id):
            perform(run, lambda: run.store.remove_entry(id), dry_run)
        case _:
            raise InputError("Give one term, two terms, or --entry ID.")


@command(EDIT)
def rename(run: Run, term: Term, new: Term, dry_run: DryRun = False) -> None:
    """Respell a term in all its entries."""
    perform(run, lambda: run.store.rename_term(term, new), dry_run, (new,))


@command(EDIT)
def entries(run: Run, term: Term) -> None:
    """The entries that hold a term, with their ids and sources."""
    found = run.store.entries(term)

    def as_text() -> None:
        rows = ((e.id, e.source, e.pos, _statement(e), e.labels, e.note) for e in found)
        table(("id", "source", "pos", "entry", "labels", "note"), rows)
        key = term_key(run.store.lookup(term).term)
        held = {other for entry in found for other in entry.keys}
        removed = [
            a if kind == "term" or b == key else b
            for kind, a, b in run.store.suppressions()
            if (kind == "term" and a in held) or (kind in FAMILIES and key in (a, b))
        ]
        if removed:
            say(f"Removed by you, whatever the entries say: {cell(removed)}")

    run.show(found, as_text)


def _statement(entry: Entry) -> str:
    if entry.kind == "group":
        return cell(entry.terms)
    sign = {"list": ":", "rule": " =>"}.get(entry.kind, f" [{entry.relation}]")
    return f"{cell(entry.terms)}{sign} {cell(entry.targets)}"


@command(EDIT)
def edit(
    run: Run,
    id: Annotated[int, typer.Argument(help="As `entries` shows it.", show_default=False)],
    term: Annotated[
        list[str] | None, typer.Option(help="The group's members, or the headword. Repeatable.")
    ] = None,
    target: Annotated[
        list[str] | None, typer.Option(help="The terms on the other side. Repeatable.")
    ] = None,
    relation: Related = None,
    pos: Pos = None,
    label: Labels = None,
    note: Note = None,
    dry_run: DryRun = False,
) -> None:
    """Correct an entry. Each option replaces that field; an empty value clears it."""
    labels = label and [text for text in label if text]
    fields = {"terms": term, "targets": target, "relation": relation, "pos": pos, "note": note}
    given: Any = {n: v for n, v in (fields | {"labels": labels}).items() if v is not None}
    if not given:
        raise InputError(
            "Say what to change: --term, --target, --relation, --pos, --label, --note."
        )
    perform(run, lambda: run.store.edit_entry(id, **given), dry_run)
