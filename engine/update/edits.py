"""Adding and removing pairs and terms.

Each edit checks first and then changes the draft, so a refused one leaves no trace.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from nearword.engine.update.claims import (
    BARS,
    CONVERSE,
    LINK_TAGS,
    SYNONYM_TAGS,
    TAGS,
    Claim,
    claim,
)
from nearword.engine.update.draft import Draft
from nearword.engine.update.region import Region
from nearword.engine.update.removals import without
from nearword.models.entries import USER, Detail, Entry, SuppressionKind, make_entry
from nearword.models.errors import ConflictError, InputError, NotFoundError, UnknownTermError
from nearword.models.terms import term_key


def add(draft: Draft, entry: Entry) -> None:
    """Add the user's entry, unless the dictionary already says as much, and lift what bars it."""
    texts = entry.terms + entry.targets
    region = Region(draft, texts)
    if draft.mentioning(entry.keys, at_least=2) or draft.corrections.on(region.keys):
        _refuse_repeats(region, entry)
        claims, standing = set(region.claims(entry)), region.standing()
        stands = all(_stands(tag, standing[a, b]) for a, b, tag in claims)
        if stands and (not _has_remarks(entry) or _is_told(region, entry)):
            return
        _refuse_conflicts(region, claims, swaps=False)
        admit(region, set(map(region.identity, texts)), claims)
        if len(texts) == 2 or entry.kind == "rule":
            _bar_other_kinds(Region(draft, texts), claims)
        if _is_told(Region(draft, texts), entry, USER):
            return
    elif len(region.keys) < len(texts):
        _refuse_repeats(region, entry)
    add_own(draft, entry)


def add_own(draft: Draft, entry: Entry) -> None:
    draft.add(draft.corrections.as_stored(entry), USER)


def put_own(draft: Draft, id: int, entry: Entry | None) -> None:
    draft.put(id, entry and draft.corrections.as_stored(replace(entry, source=USER, id=id)))


def admit(region: Region, terms: set[str], claims: Collection[Claim]) -> None:
    """Lift the removals of the terms and claims that the user now asks for."""
    _refuse_conflicts(region, claims, swaps=True)
    for term in terms:
        revive(region, term)
    region.allow(claims)


def revive(region: Region, term: str) -> None:
    """Bring back a removed term, without the pairs that went with it."""
    if not (removals := region.removals(term)):
        return
    around = Region(region.draft, [term, *region.draft.partners([term_key(term)])])
    for a, b, tag in {each for _, claims in around.claimed for each in claims}:
        if term in (a, b):
            around.suppress(family_of(tag), a, b)
    for stored in removals:
        region.draft.suppress(stored, False)


def remove_pairs(draft: Draft, texts: Sequence[str], kinds: Collection[SuppressionKind]) -> None:
    """Remove the pairs of these kinds among the terms. An antonym goes alone: its link returns."""
    region = Region(draft, texts)
    terms = [known(region, text) for text in texts]
    if len(set(terms)) < len(terms):
        _refuse_repeats(region, Entry("group", tuple(texts)))
    removed: set[Claim] = set()
    for (a, b), tags in region.standing().items():
        chosen = ["antonym"] if "antonym" in tags and "antonym" in kinds else kinds
        barred = {tag for kind in chosen for tag in BARS[kind]} & tags  # type: ignore[index]
        if barred and a in terms and b in terms:
            removed.update(Claim(a, b, tag) for tag in barred)
            for kind in chosen:
                if kind != "antonym" or "antonym" in tags:
                    region.suppress(kind, a, b)  # type: ignore[arg-type]
    _drop_own(region, removed)


def remove_term(draft: Draft, text: str) -> None:
    region = Region(draft, [text])
    if not region.exists(term := known(region, text)):
        return
    region.suppress("term", term)
    partners: list[str] = []
    for entry in draft.naming(region.keys):
        rest = [each for each in entry.terms + entry.targets if region.identity(each) != term]
        if entry.source == USER and len(rest) < len(entry.keys):
            parts = without(entry, lambda each: each not in rest)  # noqa: B023
            put_own(draft, entry.id, next((part for part in parts if part.keys[1:]), None))
            partners += rest
    keep_terms(draft, partners)


def label_term(draft: Draft, text: str, other: str, labels: tuple[str, ...]) -> None:
    """Label one word of a pair, in an entry of the user's that adds nothing to its strength."""
    region = Region(draft, (text, other))
    a, b = known(region, text), known(region, other)
    seen = claim(a, b, "rule").tag == "rule"  # Whether the pair's tags say what b is to a.
    tags = {tag if seen else CONVERSE[tag] for tag in region.standing()[min(a, b), max(a, b)]}
    if not (linked := sorted(tags & LINK_TAGS, key=_rank)) or "antonym" in tags:
        raise NotFoundError(f'"{text}" and "{other}" are not linked. `add` them first.')
    term, partner, tag = region.spellings(a)[0], region.spellings(b)[0], linked[0]
    extras = {"details": (Detail(term, labels),), "strengths": (0, 0)}
    if tag == "synonym":
        entry = make_entry("group", (term, partner), **extras)  # type: ignore[arg-type]
    elif tag in SYNONYM_TAGS:
        left, right = (term, partner) if tag == "rule" else (partner, term)
        entry = make_entry("rule", [left], [right], **extras)  # type: ignore[arg-type]
    else:
        entry = make_entry("related", [term], [partner], tag, **extras)  # type: ignore[arg-type]
    for old, _ in region.claimed:
        labelled = [region.identity(detail.term) for detail in old.details]
        if (old.source, old.strengths, labelled) == (USER, (0, 0), [a]):
            put_own(draft, old.id, entry if labels else None)
            return
    if labels:
        add_own(draft, entry)


def keep_terms(draft: Draft, texts: Iterable[str]) -> None:
    """A term stays until it is itself removed, so one left in no entry gets a group of its own."""
    for text in texts:
        region = Region(draft, [text])
        if not (region.exists(key := term_key(text)) or region.removals(key)):
            add_own(draft, Entry("group", (text,)))


def known(region: Region, text: str) -> str:
    """The identity of a term that exists or was removed. A looser match could hit another word."""
    if not (region.exists(term := region.identity(text)) or region.removals(term)):
        raise UnknownTermError(text, region.draft.reader.name)
    return term


def family_of(tag: str) -> SuppressionKind:
    """The kind of suppression that removes a claim's pair."""
    return "synonym" if tag in SYNONYM_TAGS else "antonym" if tag == "antonym" else "related"


def bar(region: Region, said: Claim) -> None:
    """Bar one claim, and as little else as can be. A plain `related` yields to any other."""
    a, b, tag = said
    if tag in ("similar", "see_also", "broader"):
        region.suppress(tag, a, b)  # type: ignore[arg-type]
    elif tag == "narrower":
        region.suppress("broader", b, a)
    elif tag == "synonym":
        region.suppress("two_way", a, b)


def _rank(tag: str) -> float:
    """Where entries disagree about a pair, the lowest wins."""
    return TAGS.index("synonym") + 0.5 if tag in ("rule", "origin") else TAGS.index(tag)


def _stands(tag: str, tags: set[str]) -> bool:
    if tag == "synonym" and {"rule", "origin"} <= tags:
        return "antonym" not in tags
    return tag in tags and _rank(tag) == min(map(_rank, tags))


def _refuse_repeats(region: Region, entry: Entry) -> None:
    sides = [entry.terms, entry.targets] if entry.kind == "rule" else [entry.terms + entry.targets]
    for side in sides:
        seen: dict[str, str] = {}
        for text in side:
            if (first := seen.setdefault(region.identity(text), text)) != text:
                raise InputError(f'"{first}" and "{text}" are the same term.')


def _refuse_conflicts(region: Region, claims: Collection[Claim], *, swaps: bool) -> None:
    """`swaps` lets broader and narrower change places, as correcting an entry may."""
    standing = region.standing()
    for a, b, tag in sorted(claims):
        tags = standing[a, b]
        if tag != "antonym" and "antonym" in tags:
            one, other = region.spellings(a)[0], region.spellings(b)[0]
            raise ConflictError(f'"{one}" and "{other}" are antonyms. Remove that pair first.')
        if tag in ("broader", "narrower") and not swaps and _stands(CONVERSE[tag], tags):
            one, other = region.spellings(a)[0], region.spellings(b)[0]
            raise ConflictError(
                f'"{other}" is {CONVERSE[tag]} than "{one}", and can\'t be {tag} too. '
                "Remove that pair first."
            )


def _bar_other_kinds(region: Region, claims: Collection[Claim]) -> None:
    """A link has one kind: the one that the user gives it last."""
    standing, replaced = region.standing(), set()
    for a, b, tag in claims:
        for other in (standing[a, b] & LINK_TAGS) - {tag} if tag != "antonym" else ():
            if family_of(other) != family_of(tag):
                region.suppress(family_of(other), a, b)
            elif other in ("rule", "origin"):
                continue
            else:
                bar(region, Claim(a, b, other))
            replaced.add(Claim(a, b, other))
    _drop_own(region, replaced)


def _drop_own(region: Region, claims: set[Claim]) -> None:
    """Delete the user's entries that claim nothing but these."""
    for entry, own in region.claimed if claims else ():
        if entry.source == USER and region.keys.issuperset(entry.keys) and claims.issuperset(own):
            region.draft.put(entry.id, None)
            keep_terms(region.draft, entry.terms + entry.targets)


def _has_remarks(entry: Entry) -> bool:
    return bool(entry.pos or entry.labels or entry.note)


def _is_told(region: Region, new: Entry, source: str | None = None) -> bool:
    """Whether one entry, of this source or of any, has all the claims and remarks of a new one."""
    claims = set(region.claims(new))
    return any(
        source in (None, old.source)
        and all(getattr(new, n) in (None, (), getattr(old, n)) for n in ("pos", "labels", "note"))
        and claims.issubset(own)
        for old, own in region.claimed
    )
