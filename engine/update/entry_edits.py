"""Correcting and removing whole entries.

A source's entry is never rewritten. A correction hides it, and the user's version is stored under
the negative of its id.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nearword.engine.update.claims import Claim
from nearword.engine.update.corrections import digest_of
from nearword.engine.update.draft import Draft
from nearword.engine.update.edits import admit, bar, family_of, keep_terms, put_own
from nearword.engine.update.region import Region
from nearword.engine.update.renames import merge_terms, rename_term
from nearword.models.checks import checked_whole
from nearword.models.entries import USER, Entry, Suppression, remake
from nearword.models.errors import InputError, NotFoundError
from nearword.models.terms import keys_of, term_key

_TYPO = 0.7  # The share of their letters that a term and its correction have in common, at least.


def remove_entry(draft: Draft, id: int) -> None:
    if entry := _entry(draft, id):
        removed = (entry, *_joined(draft, entry))
        _revise(draft, [(old, None) for old in removed])
        keep_terms(draft, (text for old in removed for text in old.terms + old.targets))


def edit_entry(draft: Draft, id: int, changes: dict[str, Any]) -> None:
    if not (old := _entry(draft, id)):
        raise NotFoundError(f"Entry {id} is gone. `entries` lists a term's entries with their ids.")
    new = remake(old, **changes)
    if new == old:
        return
    given = len(changes.get("terms", old.terms)) + len(changes.get("targets", old.targets))
    region = Region(draft, texts := new.terms + new.targets)
    terms, before = set(map(region.identity, texts)), set(map(region.identity, _texts(old)))
    if len(terms) < given - (len(old.keys) - len(before)):
        raise InputError(f"Entry {id} would hold a term twice, or pair one with itself.")
    admit(region, terms - before, set(region.claims(new)) - set(region.claims(old)))

    if (new.terms, new.targets) == (old.terms, old.targets):
        _revise(draft, [(old, new)])
        return
    links = _joined(draft, old)
    dropped = _held_only_by(draft, [old, *links], {*_texts(old)} - {*texts})
    for typo, mended in _typos(old, new, dropped):
        is_term = term_key(mended) != term_key(typo) and Region(draft, [mended]).exists(
            term_key(mended)
        )
        (merge_terms if is_term else rename_term)(draft, typo, mended)
        dropped.remove(typo)
    current, *links = (draft.versions(each.id).corrected or each for each in (old, *links))
    revised = [(current, replace(new, joins=None))]
    for link in links:
        side = "terms" if link.joins and link.joins[0] == old.ref else "targets"
        revised.append((link, remake(link, **{side: new.terms})))
    for text in dropped:  # Or a newer version of the line would bring it back.
        region = Region(draft, [text])
        region.suppress("term", region.identity(text))
    _revise(draft, revised)


def _revise(draft: Draft, revised: Sequence[tuple[Entry, Entry | None]]) -> None:
    """Replace entries by the user's own. What the dictionary loses by it, no import brings back."""
    before = Region(draft, texts := [text for old, _ in revised for text in _texts(old)])
    claims = {each for old, _ in revised for each in before.claims(old)}
    for old, new in revised:
        if old.source == USER:
            put_own(draft, old.id, new)
            continue
        given = draft.versions(old.id).given or old
        draft.suppress(Suppression("entry", given.keys[0], digest_of(given)))
        put_own(draft, -old.id, new)
    left = {each for _, own in Region(draft, texts).claimed for each in own}
    families = {Claim(a, b, family_of(tag)) for a, b, tag in left if tag != "association"}
    for a, b, tag in claims - left:
        if Claim(a, b, family_of(tag)) in families:
            bar(before, Claim(a, b, tag))
        else:
            before.suppress(family_of(tag), a, b)


def _held_only_by(draft: Draft, entries: list[Entry], texts: set[str]) -> list[str]:
    """Those of the texts whose terms no other entry holds."""
    ids = {entry.id for entry in entries}
    return [t for t in sorted(texts) if all(e.id in ids for e in draft.naming([term_key(t)]))]


def _typos(old: Entry, new: Entry, dropped: list[str]) -> list[tuple[str, str]]:
    """The dropped terms that a term of much the same letters replaces, each with that term."""
    from rapidfuzz.distance import Indel

    added = [text for text in _texts(new) if text not in _texts(old)]
    found = []
    for text in dropped if added else ():
        likeness, best = max(
            (Indel.normalized_similarity(term_key(text), key), each)
            for each, key in zip(added, keys_of(added), strict=True)
        )
        if likeness >= _TYPO:
            found.append((text, best))
    return found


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


def _entry(draft: Draft, id: int) -> Entry | None:
    """The user's version, if there is one. None for an entry that is gone."""
    id = checked_whole(id, "An entry's id")
    if 0 < id < 1 << 62:
        entry = draft.versions(-id).corrected or draft.versions(id).corrected
        if entry or id < draft.next_id():
            return entry
    raise NotFoundError(f"No entry {id!r}. `entries` lists a term's entries with their ids.")


def _texts(entry: Entry) -> tuple[str, ...]:
    return entry.terms + entry.targets
