"""Where an imported file meets the user's corrections."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from nearword.engine.update.claims import LINK_TAGS, barred_by
from nearword.engine.update.corrections import RENAMES, keys_named
from nearword.engine.update.draft import Draft
from nearword.engine.update.region import Region
from nearword.models.entries import PAIR_KINDS, Entry, Suppression
from nearword.models.errors import listed
from nearword.models.history import Encounter


def overruled(
    draft: Draft,
    corrections: Iterable[Suppression],
    antonyms: Iterable[tuple[str, str]],
    of_file: Callable[[Entry], bool],
    first_new_id: int,
) -> list[Encounter]:
    """What stored `corrections` and the user's `antonyms` hold back. New lines come first."""
    found = []
    for encounter, entries in _meetings(draft, corrections, antonyms):
        if ids := [entry.id for entry in entries if of_file(entry)]:
            old = max(ids) < first_new_id
            kind, a, b, what = encounter
            message = f"The file {'still has' if old else 'brings'} {what}."
            found.append((old, message, Encounter(kind, a, b, message)))
    return list(dict.fromkeys(each[2] for each in sorted(found, key=lambda each: each[:2])))


def brought(correction: Suppression) -> Encounter:
    """A correction that a store's export carries."""
    kind, a, b = correction
    if kind in RENAMES:
        return Encounter(
            "rename", a, b, f"The file {kind}s {a} {'to' if kind == 'rename' else 'into'} {b}."
        )
    if kind == "proposal":
        return Encounter("pair", a, b, f"The file rejects the proposal of {a} and {b}.")
    if kind in PAIR_KINDS:
        return Encounter("pair", a, b, f"The file removes the pair {a} and {b}.")
    if kind == "entry":
        return Encounter("entry", a, None, f"The file removes an entry of {a}.")
    term = f"the term {a}" if kind == "term" else "a term, which it names only by a digest"
    return Encounter("term", a, None, f"The file removes {term}.")


def _meetings(
    draft: Draft, corrections: Iterable[Suppression], antonyms: Iterable[tuple[str, str]]
) -> Iterator[tuple[tuple[Any, str, str | None, str], list[Entry]]]:
    """Each correction, in words, with the entries that it acts on."""
    for stored in corrections:
        kind, a, b = today = draft.corrections.today(stored)
        old, new = keys_named(stored)
        if kind == "term":
            held = draft.naming(keys_named(today)[:1])
            yield ("term", a, None, f"the term {a}, which you removed"), held
        elif kind in RENAMES:
            given = (draft.versions(entry.id).given for entry in draft.naming([new]))
            held = [e for e in given if e and old in e.keys and b not in e.terms + e.targets]
            verb = "renamed to" if kind == "rename" else "merged into"
            yield ("rename", old, b, f"{old}, which you {verb} {b}"), held
        elif kind in PAIR_KINDS:
            region = Region(draft, (a, b))
            barred = set(barred_by(today, region.identity))
            held = [entry for entry, claims in region.claimed if barred & set(claims)]
            yield ("pair", a, b, f"the pair {a} and {b}, which you removed or changed"), held
    for a, b in antonyms:
        claimed = Region(draft, (a, b)).claimed
        held = [entry for entry, claims in claimed if any(c.tag in LINK_TAGS for c in claims)]
        yield ("pair", a, b, f"a link between {a} and {b}, which you made antonyms"), held
    for id in draft.reader.removed_entry_ids():
        if entry := draft.versions(id).given:
            what = f"the entry of {listed(entry.terms + entry.targets, most=5)}"
            yield (
                ("entry", entry.terms[0], None, f"{what}, which you removed or corrected"),
                [entry],
            )
