"""The edits. Each checks first and then changes the draft, so a refused one leaves no trace."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from nearword.engine.update.corrections import without
from nearword.models.checks import checked_whole
from nearword.models.entries import FAMILIES, USER, Entry, Family, Suppression, remake
from nearword.models.errors import (
    ConflictError,
    InputError,
    NotFoundError,
    UnknownTermError,
)
from nearword.models.terms import spelling, term_key
from nearword.store.editing.draft import Draft, digest_of
from nearword.store.queries.lookup import key_of

Pair = tuple[str, str]


def add(draft: Draft, entry: Entry) -> None:
    """Add the user's entry, unless one of theirs already says as much, and lift what bars it."""
    _admit(draft, entry, {*entry.keys}, set(entry.pairs()))
    known = draft.mentioning(entry.keys, at_least=len(entry.keys))
    if not any(other.source == USER and _covers(other, entry) for other in known):
        draft.add(entry, USER)


def remove_pairs(draft: Draft, texts: Sequence[str], families: Collection[Family]) -> None:
    """Remove every pair among the terms. An entry of the user's that says no more just goes."""
    keys = {_existing(draft, text) for text in texts}
    filed = _refused_entries(draft, keys)
    for entry in draft.mentioning(keys, at_least=2):
        if entry.family not in families:
            continue
        whole = entry.source == USER and keys.issuperset(entry.keys)
        if whole:
            draft.put(entry.id, None)
            _keep_terms(draft, entry.terms + entry.targets)
        for a, b in entry.pairs(keys):
            if not whole or filed[a] & filed[b]:
                draft.suppress(Suppression(entry.family, a, b))


def remove_term(draft: Draft, text: str) -> None:
    key = _existing(draft, text)
    partners = []
    if _refused_entries(draft, {key})[key]:
        draft.suppress(Suppression("term", key))
    for entry in draft.mentioning([key]):
        if entry.source != USER:
            draft.suppress(Suppression("term", key))
            continue
        rest = [part for part in without(entry, {key}) if len(part.keys) > 1]
        draft.put(entry.id, rest[0] if rest else None)
        partners += [other for other in entry.terms + entry.targets if term_key(other) != key]
    _keep_terms(draft, partners)


def remove_entry(draft: Draft, id: int) -> None:
    entry = _entry(draft, id)
    _revise(draft, [(old, None) for old in (entry, *_joined(draft, entry))])


def edit_entry(draft: Draft, id: int, changes: dict[str, Any]) -> None:
    old = _entry(draft, id)
    new = remake(old, **changes)
    if new == old:
        return
    given = len(changes.get("terms", old.terms)) + len(changes.get("targets", old.targets))
    if len(new.keys) < given:
        raise InputError(f"Entry {id} would hold a term twice, or pair one with itself.")
    if (new.terms, new.targets) == (old.terms, old.targets):
        _revise(draft, [(old, new)])
        return
    revised = [(old, replace(new, joins=None))]
    for link in _joined(draft, old):
        side = "terms" if link.joins and link.joins[0] == old.ref else "targets"
        revised.append((link, remake(link, **{side: new.terms})))
    keys, pairs = {*new.keys} - {*old.keys}, {*new.pairs()} - {*old.pairs()}
    _admit(draft, new, keys, pairs)
    _revise(draft, revised)


def rename_term(draft: Draft, text: str, new_text: str) -> None:
    """Respell the term in every entry, and in every later import of a file that had it."""
    old, new, shown = _existing(draft, text), key_of(new_text), spelling(new_text)
    if new != old and _exists(draft, new):
        raise ConflictError(
            f'"{new_text}" is already a term. Remove one of the two first, or make them synonyms.'
        )
    entries = draft.mentioning([old])
    renamed = [respelled(entry, {old: shown}) for entry in entries]
    if renamed == entries:
        return
    if new != old:
        _revive(draft, {new})
        for entry in renamed:  # What was once removed from the new name says nothing of this term.
            for pair in (pair for pair in entry.pairs() if new in pair):
                draft.suppress(Suppression(entry.family, *pair), False)
    filed = any(entry.source != USER for entry in entries)
    ruled = False  # Whether a rule has, or leads to, the old name: then no other is needed.
    for suppression in draft.suppressions_on():
        kind, a, b = suppression
        filed |= kind == "entry" and a == old
        ruled |= kind == "rename" and old in (a, term_key(b))
        if kind == "rename" and term_key(b) == old:
            moved = Suppression(kind, a, shown)
        elif kind == "entry" and a == old:
            moved = Suppression(kind, new, b)
        elif kind in FAMILIES and old in (a, b):
            moved = Suppression(kind, *sorted((new, b if a == old else a)))
        else:
            continue
        draft.suppress(suppression, False)
        draft.suppress(moved)
    if filed and not ruled:
        draft.suppress(Suppression("rename", old, shown))
    for entry in renamed:
        draft.put(entry.id, entry)


def respelled(entry: Entry, spellings: dict[str, str]) -> Entry:
    """The entry with these keys given new spellings."""

    def new(text: str) -> str:
        return spellings.get(term_key(text), text)

    details = tuple(replace(detail, term=new(detail.term)) for detail in entry.details)
    terms, targets = map(new, entry.terms), map(new, entry.targets)
    return remake(entry, terms=terms, targets=targets, details=details)


def _admit(draft: Draft, entry: Entry, keys: set[str], pairs: set[Pair]) -> None:
    """Lift the suppressions of the terms and pairs that the user now asks for."""
    suppressed = draft.suppressions_on({*entry.keys})
    gone = {s.a for s in suppressed if s.kind == "term"}
    if entry.kind != "antonym":
        known = draft.mentioning({*entry.keys}, at_least=2)
        antonyms = (other for other in known if other.kind == "antonym")
        opposed = (pair for other in antonyms for pair in other.pairs())
        for pair in sorted(pairs.intersection(opposed)):
            if Suppression("antonym", *pair) not in suppressed and gone.isdisjoint(pair):
                raise ConflictError(
                    f'"{pair[0]}" and "{pair[1]}" are antonyms. Remove that pair first.'
                )
    if revived := keys & gone:
        _revive(draft, revived)
        suppressed = draft.suppressions_on({*entry.keys})
    for suppression in suppressed:
        if suppression.kind == entry.family and suppression[1:] in pairs:
            draft.suppress(suppression, False)


def _revive(draft: Draft, keys: set[str]) -> None:
    """Bring back removed terms, without the pairs that went with them."""
    for entry in draft.mentioning(keys):
        for pair in entry.pairs():
            if not keys.isdisjoint(pair):
                draft.suppress(Suppression(entry.family, *pair))
    for key in keys:
        draft.suppress(Suppression("term", key), False)


def _revise(draft: Draft, revised: Sequence[tuple[Entry, Entry | None]]) -> None:
    """Replace entries by the user's own. What a file loses by it, no import brings back."""
    lost: set[Suppression] = set()
    for old, new in revised:
        draft.put(old.id, new and replace(new, source=USER))
        if old.source != USER:
            digest = digest_of(old)
            for key in old.keys:
                draft.suppress(Suppression("entry", key, digest))
            lost.update(Suppression(old.family, *pair) for pair in old.pairs())
    for entry in draft.mentioning({suppression.a for suppression in lost}):
        lost.difference_update((entry.family, *pair) for pair in entry.pairs())
    for suppression in lost:
        draft.suppress(suppression)
    _keep_terms(draft, [text for old, _ in revised for text in old.terms + old.targets])


def _refused_entries(draft: Draft, keys: set[str]) -> defaultdict[str, set[str]]:
    """For each key, the digests of files' entries that held it until the user took them over."""
    digests = defaultdict(set)
    for kind, key, digest in draft.suppressions_on(keys):
        if kind == "entry":
            digests[key].add(digest)
    return digests


def _keep_terms(draft: Draft, texts: Sequence[str]) -> None:
    """A term stays until it is itself removed, so one left in no entry gets a group of its own."""
    for text in texts:
        key = term_key(text)
        if not draft.mentions(key) and Suppression("term", key) not in draft.suppressions_on([key]):
            draft.add(Entry("group", (text,)), USER)


def _joined(draft: Draft, group: Entry) -> list[Entry]:
    """The entries that relate this group to another."""
    return [
        entry
        for entry in draft.mentioning(group.keys[:1])
        if group.kind == "group"
        and entry.joins
        and (group.ref or "", group.terms)
        in zip(entry.joins, (entry.terms, entry.targets), strict=True)
    ]


def _covers(old: Entry, new: Entry) -> bool:
    told = all(getattr(new, n) in (None, (), getattr(old, n)) for n in ("pos", "labels", "note"))
    if not told or old.family != new.family:
        return False
    if new.kind == "group":
        return old.kind == "group" and {*new.keys} <= {*old.keys}
    if new.relation in ("broader", "narrower"):
        return (old.relation, old.keys) == (new.relation, new.keys)
    return old.relation == new.relation and any(old.pairs(new.keys))


def _exists(draft: Draft, key: str) -> bool:
    return draft.mentions(key) and Suppression("term", key) not in draft.suppressions_on([key])


def _existing(draft: Draft, text: str) -> str:
    """Edits take a term's identity only: a loose match could change the wrong word."""
    if not _exists(draft, key := key_of(text)):
        raise UnknownTermError(text, draft.db.path.name)
    return key


def _entry(draft: Draft, id: int) -> Entry:
    id = checked_whole(id, "An entry's id")
    if not (0 < id < 1 << 62 and (entry := draft.get(id))):
        raise NotFoundError(f"No entry {id!r}. `entries` lists a term's entries with their ids.")
    return entry
