"""Diffs as text: a line for each pair or term that came or went."""

from collections.abc import Sequence

from nearword.interfaces.cli.output import counted, say
from nearword.models.history import Diff, Encounter, ImportPreview, Pair


def show_diff(diff: Diff) -> None:
    for sign, pairs, total in (
        ("-", diff.removed, diff.total_removed),
        ("+", diff.added, diff.total_added),
    ):
        say(*(f"{sign} {_line(pair)}" for pair in pairs))
        if more := total - len(pairs):
            say(f"{sign} {counted(more, 'more pair')}")
    for sign, terms, total in (
        ("-", diff.terms_removed, diff.total_terms_removed),
        ("+", diff.terms_added, diff.total_terms_added),
    ):
        say(*(f"{sign} {'term':<11} {term}" for term in terms))
        if more := total - len(terms):
            say(f"{sign} {counted(more, 'more term')}")
    if not (diff.total_added or diff.total_removed or diff.terms_added or diff.terms_removed):
        say("No pair or term differs.")


def show_preview(preview: ImportPreview) -> None:
    show_diff(preview.diff)
    _show_encounters("Your corrections hold against the file:", preview.overruled)
    _show_encounters("The file has corrections of its own:", preview.corrections)


def _show_encounters(title: str, encounters: Sequence[Encounter]) -> None:
    if encounters:
        say(title, *(f"  {each.message}" for each in encounters))


def _line(pair: Pair) -> str:
    """A term may hold a comma, so a sign sets the two apart."""
    sign = "->" if pair.one_way or pair.relation == "broader" else "<->"
    return f"{'one-way' if pair.one_way else pair.relation:<11} {pair.a} {sign} {pair.b}"
