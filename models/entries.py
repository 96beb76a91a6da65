"""The user's data: what a person or a file said, and what a person took back."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any, Literal, NamedTuple, get_args

from nearword.models import limits
from nearword.models.checks import checked_choice, checked_text
from nearword.models.errors import InputError, LimitError, listed
from nearword.models.terms import keys_of, term_key, tidied

Kind = Literal["group", "list", "rule", "related", "antonym", "association", "paradigm"]
# Where entries disagree about a pair, the relation that comes first here wins.
Relation = Literal[
    "antonym", "synonym", "similar", "broader", "narrower", "see_also", "related", "association"
]
Family = Literal["synonym", "related", "antonym", "association"]
SuppressionKind = Literal[
    "synonym", "related", "antonym", "two_way", "similar", "broader", "see_also", "proposal",
    "term", "entry", "rename", "merge", "purged",
]  # fmt: skip
Weighting = Literal["usage", "cliques"]
PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]

KINDS: tuple[Kind, ...] = get_args(Kind)
RELATIONS: tuple[Relation, ...] = get_args(Relation)
RELATED = RELATIONS[2:-1]
FAMILIES: tuple[Family, ...] = get_args(Family)
SUPPRESSION_KINDS: tuple[SuppressionKind, ...] = get_args(SuppressionKind)
PAIR_KINDS = frozenset(SUPPRESSION_KINDS[:8])  # Those whose `a` and `b` are both terms.
WEIGHTINGS: tuple[Weighting, ...] = get_args(Weighting)
PARTS_OF_SPEECH: tuple[PartOfSpeech, ...] = get_args(PartOfSpeech)
FAMILY_OF_KIND: dict[Kind, Family] = {
    "group": "synonym",
    "list": "synonym",
    "rule": "synonym",
    "related": "related",
    "antonym": "antonym",
    "association": "association",
    "paradigm": "synonym",
}
INTRANSITIVE = "intransitive"  # The label of a verb sense that takes no object.
USER = "user"  # The source of the entries made by edits.
_ONE_SIDED = ("group", "paradigm")
_SIDES = ("terms", "targets")
FULL_STRENGTH = 1024  # Two terms of this strength make a pair that counts as one clique.


# Entries and details are values, and are never changed once shared. They aren't `frozen`, which
# would make each take six times as long to build: a tenth of a large import or export.
@dataclass(slots=True, unsafe_hash=True)
class Detail:
    """What an entry says about one of its terms."""

    term: str
    labels: tuple[str, ...] = ()
    sense: int | None = None  # The entry's rank among the term's senses, from 1.
    frequency: int | None = None  # How often the term was seen in this sense.
    forms: tuple[str, ...] = ()  # Irregular inflections.
    hidden: tuple[str, ...] = ()  # Other spellings that find the term and are never shown.


@dataclass(slots=True, unsafe_hash=True)
class Entry:
    """One statement of a dictionary.

    A `group` makes all its `terms` synonyms, and a group of one only declares its term. Every
    other kind pairs each of `terms` with each of `targets`: a `list` is a headword with its
    synonyms, a `rule` is a one-way mapping, and in a `related` entry, `relation` says what the
    targets are to the terms (`broader`: the targets are the broader ones). An
    `association` is a headword with words that only go with it: they are no synonyms or links. A
    `paradigm` gives the `inflections` of one word, each with its tags, and makes no term.

    `ref` is a group's id within its source. An entry that relates two whole groups names their
    refs in `joins` and repeats their members, so that each entry can be read alone.

    `strengths`, if given, has a whole number for each of `terms` and then of `targets`. A pair is
    as strong as the product of its two. A `cased` entry is a dictionary's: its capitals tell terms
    apart.
    """

    kind: Kind
    terms: tuple[str, ...]
    targets: tuple[str, ...] = ()
    relation: Relation = "synonym"
    pos: str | None = None  # Several are joined by commas: `adjective,noun`.
    labels: tuple[str, ...] = ()
    note: str | None = None  # A gloss or a remark.
    ref: str | None = None
    joins: tuple[str, str] | None = None
    details: tuple[Detail, ...] = ()
    source: str | None = None
    id: int = 0  # Given by a store.
    strengths: tuple[int, ...] = ()
    cased: bool = False
    inflections: tuple[tuple[str, str], ...] = ()

    @property
    def family(self) -> Family:
        return FAMILY_OF_KIND[self.kind]

    @property
    def keys(self) -> tuple[str, ...]:
        """The identities of `terms`, then of `targets`."""
        return tuple(keys_of(self.terms + self.targets))

    def pairs(self, within: Collection[str] | None = None) -> Iterator[tuple[str, str]]:
        """The pairs of keys that the entry speaks of, or those `within` some; each sorted."""
        terms, targets = (
            [key for key in keys_of(side) if within is None or key in within]
            for side in (self.terms, self.targets)
        )
        pairs = combinations(terms, 2) if self.kind == "group" else product(terms, targets)
        return ((a, b) if a < b else (b, a) for a, b in pairs if a != b)

    def detail(self, key: str) -> Detail | None:
        return next((detail for detail in self.details if term_key(detail.term) == key), None)


class Suppression(NamedTuple):
    """A correction of yours, which holds over every source.

    A term is named by its key, or by its spelling if a dictionary gives it capitals.

    | kind | a | b |
    |---|---|---|
    | `synonym`, `related`, `antonym` | the lesser term of a removed pair | the greater |
    | `two_way`, `similar`, `see_also` | the same, for a pair that changed its kind | |
    | `broader` | a term | the term that is no longer its broader one |
    | `proposal` | the lesser term of a rejected proposal | the greater |
    | `term` | a removed term | |
    | `entry` | a term of a removed or corrected entry | the digest of its content |
    | `rename`, `merge` | a term in files | the spelling that replaces it |
    | `purged` | the digest of a term that no file may bring | |
    """

    kind: SuppressionKind
    a: str
    b: str = ""


def make_entry(
    kind: Kind,
    terms: Iterable[str],
    targets: Iterable[str] = (),
    relation: Relation | None = None,
    **extras: Any,
) -> Entry:
    """A valid entry from raw text; `extras` are the other fields of `Entry`.

    Repeated spellings go, as does a headword from its own list. An entry left with no pair becomes
    a group of one. Raises `InputError` for what can't be mended.
    """
    if kind not in KINDS:
        checked_choice(kind, KINDS, "An entry's kind")
    allowed = RELATED if kind == "related" else (FAMILY_OF_KIND[kind],)
    if relation is not None and relation not in allowed:
        raise InputError(
            f"The relation of this {kind} entry is {listed(allowed, 'or')}, not {relation!r}."
        )
    terms, targets = tuple(map(tidied, terms)), tuple(map(tidied, targets))
    left, right = dict.fromkeys(terms), dict.fromkeys(targets)
    if not left:
        raise InputError("An entry needs a term.")
    if right and kind in _ONE_SIDED:
        raise InputError(f"A {kind} has terms and no targets.")
    if len(left) == 1 and kind != "rule":  # `tv => tv, television` keeps the word that was typed.
        right.pop(terms[0], None)
    if not right and kind not in _ONE_SIDED:
        if len(left) > 1:
            raise InputError(f"The {kind} entry of {listed(left)} has no targets.")
        kind, relation, allowed, extras = "group", None, ("synonym",), extras | {"joins": None}
    if len(left) > limits.GROUP_SIZE or len(right) > limits.LINKS_ON_A_TERM:
        side, name, most = (
            (left, "group size", limits.GROUP_SIZE)
            if len(left) > limits.GROUP_SIZE
            else (right, "links on a term", limits.LINKS_ON_A_TERM)
        )
        raise LimitError(
            f"The entry of {listed(left | right, most=3)} has {len(side):,} terms; "
            f"the limit on {name} is {most:,}."
        )
    if strengths := extras.get("strengths"):
        extras["strengths"] = _strengths_kept(strengths, terms + targets, [*left, *right])
    entry = Entry(kind, (*left,), (*right,), relation or allowed[-1], **extras)
    for text in (entry.note, entry.pos, entry.ref, *entry.labels):
        if text and not (text.isascii() and len(text) <= limits.NOTE_LENGTH):
            checked_text(text, f"A note or label of {entry.terms[0]!r}")
    for detail in entry.details:
        if detail.term not in left and detail.term not in right:
            return replace(entry, details=_details_kept(entry))
    return entry


def remake(entry: Entry, **changes: Any) -> Entry:
    """`entry` with some fields changed, checked as `make_entry` checks a new one."""
    if entry.strengths and "strengths" not in changes and changes.keys() & {"terms", "targets"}:
        sides = {name: tuple(changes.get(name, getattr(entry, name))) for name in _SIDES}
        known = dict(zip(entry.terms + entry.targets, entry.strengths, strict=True))
        texts = sides["terms"] + sides["targets"]
        changes |= sides | {"strengths": [known.get(text, FULL_STRENGTH) for text in texts]}
    return make_entry(**{name: getattr(entry, name) for name in Entry.__slots__} | changes)


def _details_kept(entry: Entry) -> tuple[Detail, ...]:
    keys = set(entry.keys)
    return tuple(detail for detail in entry.details if term_key(detail.term) in keys)


def _strengths_kept(
    strengths: Sequence[int], texts: Sequence[str], kept: list[str]
) -> tuple[int, ...]:
    """The strengths of those `texts` that an entry keeps."""
    whole = {*map(type, strengths)} == {int} and len(strengths) == len(texts)
    if not (whole and 0 <= min(strengths) <= max(strengths) <= limits.STRENGTH):
        raise InputError(
            f"The entry of {listed(texts, most=3)} needs a whole strength from 0 to "
            f"{limits.STRENGTH:,} for each of its terms."
        )
    if len(kept) == len(texts):
        return tuple(strengths)
    first = dict(zip(texts[::-1], strengths[::-1], strict=True))
    return tuple(map(first.__getitem__, kept))
