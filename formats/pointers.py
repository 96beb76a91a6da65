"""Pointers between groups or their words, as wordnets and SKOS have them, turned into entries."""

from collections.abc import Iterable, Mapping

from nearword.formats.input import InputFile
from nearword.formats.labels import kind_of
from nearword.formats.strengths import with_strengths
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import LimitError

MENTIONS = 20_000_000  # Of terms, in all of a file's relations. WordNet's make 400,000.

End = tuple[str, str | None]  # A group's ref, and one of its words or None for them all.
Pointer = tuple[Relation, End, End]


def add_groups(file: InputFile, groups: Mapping[str, Entry], pointers: Iterable[Pointer]) -> None:
    """Add the groups, then one entry for each pointer or pair of mirrored pointers."""
    entries = list(groups.values())
    seen: set[Pointer] = set()
    mentions = 0
    for pointer in pointers:
        relation, start, end = pointer
        if relation == "narrower":
            relation, start, end = pointer = "broader", end, start
        if pointer in seen:
            continue
        seen.add(pointer)
        if relation != "broader":
            seen.add((relation, end, start))
        group, other = groups.get(start[0]), groups.get(end[0])
        if not group or not other:
            file.leave_out("relations to groups that the file lacks")
            continue
        mentions += len(group.terms) + len(other.terms)
        if mentions > MENTIONS:
            cause = f"The limit on terms in all the relations between groups is {MENTIONS:,}."
            raise file.error(None, LimitError(cause))
        kind, pos, cased = kind_of(relation), group.pos, group.cased
        if start[1] or end[1]:
            terms, targets = (
                (start[1],) if start[1] else group.terms,
                (end[1],) if end[1] else other.terms,
            )
            details = (*_sense_of(start[1], group), *_sense_of(end[1], other))
            entry = make_entry(
                kind, terms, targets, relation, pos=pos, details=details, cased=cased
            )
        else:  # Two groups that were checked already.
            terms, targets = group.terms, other.terms
            if len(terms) == 1 and terms[0] in targets:
                targets = tuple(target for target in targets if target != terms[0])
            joins = (group.ref, other.ref) if group.ref and other.ref else None
            entry = Entry(kind, terms, targets, relation, pos, joins=joins, cased=cased)
        if entry.targets:
            entries.append(entry)
    file.dictionary.entries += with_strengths(entries)


def _sense_of(word: str | None, group: Entry) -> list[Detail]:
    """Which sense of a single word a pointer means."""
    return [Detail(d.term, sense=d.sense) for d in group.details if d.term == word and d.sense]
