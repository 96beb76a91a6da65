"""Renaming a term and merging two. Both only record corrections: no entry is rewritten."""

from nearword.engine.update.claims import Claim, claim
from nearword.engine.update.corrections import MARK, keys_named
from nearword.engine.update.draft import Draft
from nearword.engine.update.edits import known, revive
from nearword.engine.update.region import Region
from nearword.models.entries import Suppression
from nearword.models.errors import ConflictError, InputError, UnknownTermError
from nearword.models.terms import exact_key, spelling, term_key


def rename_term(draft: Draft, text: str, new_text: str) -> None:
    """Respell the term in every entry, and in every file that is ever imported."""
    shown = spelling(new_text)
    region = Region(draft, (text, shown))
    if _is_done(region, text, shown):
        return
    old, new = _existing(region, text), region.identity(shown)
    if new != old and region.exists(new):
        raise ConflictError(f'"{new_text}" is already a term. To make the two one, use `merge`.')
    if region.spellings(old) != [shown]:
        _redirect(region, old, shown, merging=False)


def merge_terms(draft: Draft, text: str, into: str) -> None:
    """Give one term's pairs to another, which takes its place in every file as well."""
    region = Region(draft, (text, into))
    if _is_done(region, text, into):
        return
    old, new = _existing(region, text), _existing(region, into)
    if old == new:
        raise InputError(f'"{text}" and "{into}" are the same term.')
    _redirect(region, old, region.spellings(new)[0], merging=True)


def _existing(region: Region, text: str) -> str:
    if not region.exists(term := known(region, text)):
        raise UnknownTermError(text, region.draft.reader.name)
    return term


def _is_done(region: Region, text: str, new: str) -> bool:
    """Whether this very change is why the term is gone."""
    today = region.draft.corrections.renamed(spelling(text), cased=False)
    if not term_key(text) != term_key(today) == term_key(new):
        return False
    term = region.identity(text)
    # With `Turkey` gone, the name finds the bird.
    other = region.capitals.is_held(term) and not region.capitals.is_held(text)
    return other or not region.exists(term)


def _redirect(region: Region, old: str, shown: str, *, merging: bool) -> None:
    draft, new = region.draft, region.identity(shown)
    if new != old:
        revive(region, new)
    kept = _standing_around(region, old, shown)

    earlier = [r for r in draft.corrections.renames_to(old) if region.identity(r.b) == old]
    # Only the name that the term first had is a `rename`. New entries are stored under it.
    made = any(each.kind == "rename" for each in earlier)
    first = not (merging or made)
    own, others = _names(region, old, made)
    wanted = [Suppression("merge" if merging else each.kind, each.a, shown) for each in earlier]
    for name in own:
        if not draft.corrections.rename_of(name):
            wanted.append(Suppression("rename" if first else "merge", name, shown))
            first = False
    wanted += [Suppression("merge", n, n) for n in others if not draft.corrections.rename_of(n)]
    for each in earlier:
        draft.suppress(each, False)
    for each in wanted:
        draft.suppress(each)

    # What was once removed from one of the two names says nothing of the other's pairs.
    if kept:
        after = Region(draft, (text for each in kept for text in each[:2]))
        after.allow(claim(after.identity(a), after.identity(b), tag) for a, b, tag in kept)


def _names(region: Region, term: str, made: bool) -> tuple[list[str], list[str]]:
    """The stored names that stand for the term, and the spellings of its key's other terms.

    A dictionary's term with capitals goes by its spellings. Any other goes by its key, which
    would take the other terms along unless they had renames of their own. A name that a rename
    `made` counts only if something is stored under it: it may be a slip, and another file's word.
    """
    draft, key = region.draft, term_key(term)
    name = region.capitals.name(term)
    own: dict[str, None] = {} if made else {draft.corrections.spared(name): None}
    others: dict[str, None] = {}
    for stored, today in draft.corrections.on([key]).items():
        if term in map(region.identity, today[1:]):
            held = (text for text in stored[1:] if term_key(text).rstrip(MARK) == key)
            own |= dict.fromkeys(
                t for t in held if region.identity(draft.corrections.renamed(t)) == term
            )
    for entry in draft.naming([key]):
        given = draft.versions(entry.id).given or entry
        for text, stored_key in zip(given.terms + given.targets, given.keys, strict=True):
            if stored_key.rstrip(MARK) != key:
                continue
            shown = draft.corrections.renamed(text, entry.cased)
            if region.identity(shown) != term:
                if term_key(shown) == key and name == key:
                    others[exact_key(text)] = None
            else:
                exact = name != key or (entry.cased and text != key)
                own[exact_key(text) if exact else stored_key] = None
    return list(own), list(others)


def _standing_around(region: Region, old: str, shown: str) -> list[Claim]:
    """The claims that stand on either term, as they will read once both are `shown`.

    Only those with a term that was parted from one of the two are at stake.
    """
    removals = region.draft.corrections.on(region.keys).values()
    if not (parted := {key for each in removals for key in keys_named(each) if key}):
        return []
    around = Region(region.draft, parted | region.keys)
    both = (old, region.identity(shown))
    return [
        Claim(*(shown if term in both else around.capitals.name(term) for term in pair), tag)  # type: ignore[call-arg]
        for pair, tags in around.standing().items()
        if (pair[0] in both) != (pair[1] in both)
        for tag in tags
    ]
