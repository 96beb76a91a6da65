"""Commands that edit the dictionary."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

from nearword.interfaces.cli.app import Run, Term, command
from nearword.interfaces.cli.output import cell, counted, say, table
from nearword.models.entries import PAIR_KINDS, Entry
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
    """Make an edit, preview it or request it, and say what it does."""
    if run.as_request and not dry_run:
        asked = run.store.request(edit, **run.signature)
        run.show(asked, lambda: say(f"Request {asked.id} waits for an editor: {asked.summary}"))
        return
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


@command(EDIT, edits=True)
def add(
    run: Run,
    terms: Annotated[list[str], typer.Argument(metavar="A B [C...]", show_default=False)],
    antonym: Annotated[bool, typer.Option("--antonym", help="A and B are antonyms.")] = False,
    related: Annotated[bool, typer.Option("--related", help="A and B are related.")] = False,
    relation: Related = None,
    one_way: Annotated[
        bool, typer.Option("--one-way", help="A rule that leads from A to the others.")
    ] = False,
    pos: Pos = None,
    label: Labels = None,
    note: Note = None,
    dry_run: DryRun = False,
) -> None:
    """Add synonyms, a one-way rule, a related pair or an antonym pair."""
    remarks: Any = {"pos": pos, "labels": label or (), "note": note, **run.signature}
    kind: Any = relation or ("related" if related else None)
    if antonym + bool(kind) + one_way > 1 or ((antonym or kind) and len(terms) != 2):
        raise InputError(
            "Give two terms, and one of --antonym, --related, --relation and --one-way."
        )

    def edit() -> Change:
        if antonym:
            return run.store.add_antonym(terms[0], terms[1], **remarks)
        if kind:
            return run.store.add_related(terms[0], terms[1], kind, **remarks)
        if one_way:
            return run.store.add_rule(terms[:1], terms[1:], **remarks)
        if len(terms) == 2:
            return run.store.add_synonym(terms[0], terms[1], **remarks)
        return run.store.add_clique(terms, **remarks)

    perform(run, edit, dry_run, terms)


@command(EDIT, edits=True)
def remove(
    run: Run,
    terms: Annotated[list[str] | None, typer.Argument(metavar="A [B]", show_default=False)] = None,
    entry: Annotated[int | None, typer.Option(help="Remove this entry.", metavar="ID")] = None,
    dry_run: DryRun = False,
) -> None:
    """Remove a term, the link of any kind between two terms, or an entry."""
    match terms or [], entry:
        case [a], None:
            perform(run, lambda: run.store.remove_term(a, **run.signature), dry_run)
        case [a, b], None:
            perform(run, lambda: run.store.remove_link(a, b, **run.signature), dry_run, (a, b))
        case [], int(id):
            perform(run, lambda: run.store.remove_entry(id, **run.signature), dry_run)
        case _:
            raise InputError("Give one term, two terms, or --entry ID.")


@command(EDIT, edits=True)
def rename(run: Run, term: Term, new: Term, dry_run: DryRun = False) -> None:
    """Respell a term in all its entries, and in later imports."""
    perform(run, lambda: run.store.rename_term(term, new, **run.signature), dry_run, (new,))


@command(EDIT, edits=True)
def merge(run: Run, term: Term, into: Term, dry_run: DryRun = False) -> None:
    """Join two terms: INTO gets the pairs of TERM, and its place in later imports."""
    perform(run, lambda: run.store.merge_terms(term, into, **run.signature), dry_run, (into,))


@command(EDIT, "label", edits=True)
def label_(
    run: Run,
    term: Term,
    other: Term,
    labels: Annotated[
        list[str] | None, typer.Argument(help="None clears yours.", show_default=False)
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Label one word of a pair: `label bagnole voiture familiar`."""
    perform(run, lambda: run.store.label_term(term, other, labels or (), **run.signature), dry_run)


@command(EDIT)
def entries(run: Run, term: Term) -> None:
    """The entries that hold a term, with their ids and sources."""
    found = run.store.entries(term)

    def as_text() -> None:
        rows = ((e.id, e.source, e.pos, _statement(e), _labels(e), e.note) for e in found)
        table(("id", "source", "pos", "entry", "labels", "note"), rows)
        key = term_key(run.store.lookup(term).term)
        held = {other for entry in found for other in entry.keys}
        removed: dict[str, list[str]] = {}
        for kind, a, b in run.store.suppressions():
            if kind == "term" and term_key(a) in held:
                removed[a] = []
            elif kind in PAIR_KINDS - {"proposal"} and key in map(term_key, (a, b)):
                removed.setdefault(a if term_key(b) == key else b, []).append(kind)
        if removed:
            shown = [
                f"{name} (as {listed(kinds, 'or')})" if kinds else name
                for name, kinds in removed.items()
            ]
            say(f"Removed by you, whatever the entries say: {cell(shown)}")

    run.show(found, as_text)


def _labels(entry: Entry) -> list[str]:
    return [*entry.labels, *(f"{d.term}: {cell(d.labels)}" for d in entry.details if d.labels)]


def _statement(entry: Entry) -> str:
    if entry.kind == "group":
        return cell(entry.terms)
    sign = {"list": ":", "rule": " =>"}.get(entry.kind, f" [{entry.relation}]")
    return f"{cell(entry.terms)}{sign} {cell(entry.targets)}"


@command(EDIT, edits=True)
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
    perform(run, lambda: run.store.edit_entry(id, **given, **run.signature), dry_run)
