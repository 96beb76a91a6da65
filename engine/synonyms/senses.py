"""A term's senses as its entries state them, the usual one first.

Entries come as records (`models.records`): a common word has hundreds, and making an `Entry` of
each would take longer than all the rest of a query.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nearword.engine.space.profiles import ANTONYM, CODE_OF_RELATION
from nearword.models.entries import FULL_STRENGTH, INTRANSITIVE, Relation
from nearword.models.offence import offends
from nearword.models.terms import term_key

Record = dict[str, Any]

MAIN_FORM = "Hauptform"  # OpenThesaurus's label of the word that a group is about.
_UNMARKED = frozenset((MAIN_FORM, INTRANSITIVE, "plural", "plural form", "American spelling"))
_CONVERSE: dict[Relation, Relation] = {"broader": "narrower", "narrower": "broader"}
_ONLY_LABELS = [0, 0]  # The strengths of an entry that `label_term` made.
_STRAY = 0.02  # The weight of the headwords that list a term, beside a sense of its own.


class Member(NamedTuple):
    term: str
    relation: Relation
    strength: float  # Of its pair with the word in this sense. 1 where entries give none.
    labels: tuple[str, ...]


class Tie(NamedTuple):
    """What one entry says of a sense: these terms are in this relation to it."""

    relation: Relation
    terms: Sequence[str]  # Those of a group include the word itself.
    strengths: Sequence[int]  # The terms' numbers, if the entry has any...
    own: int  # ...and the word's.
    record: Record

    @property
    def has_labels(self) -> bool:
        return "details" in self.record or "labels" in self.record

    def labels(self, term: str) -> tuple[str, ...]:
        if term not in self.terms:  # The entry spells it with other capitals.
            term = next((each for each in self.terms if term_key(each) == term_key(term)), term)
        return (*self.record.get("labels", ()), *detail_of(self.record, term).get("labels", ()))

    def strength(self, at: int) -> float:
        return self.own * self.strengths[at] / FULL_STRENGTH**2 if self.strengths else 1.0


class Links(dict[str, int]):
    """The pairs of a word that stand after all corrections: each spelling's place in the lists.

    A spelling of no such term has the place -1.
    """

    def __init__(
        self,
        ids: Sequence[int] = (),
        names: Sequence[tuple[str, str]] = (),
        codes: Sequence[int] = (),
    ) -> None:
        self.ids, self.codes = ids, codes
        self.keys_in_order = [key for key, _ in names]
        self.terms = [term for _, term in names]
        super().__init__(zip(self.terms, range(len(ids)), strict=True))
        # The labels that the user gave one word of a pair, by the other term's place.
        self.labels_of_others: dict[int, tuple[str, ...]] = {}
        self.labels_of_word: dict[int, tuple[str, ...]] = {}
        self._by_key: dict[str, int] | None = None

    def __missing__(self, text: str) -> int:
        if self._by_key is None:
            self._by_key = dict(zip(self.keys_in_order, range(len(self.ids)), strict=True))
        return self._by_key.get(term_key(text), -1)

    def labels(self, place: int, tie: Tie | None) -> tuple[str, ...]:
        """Those of a term in a tie, and any that the user gave it."""
        stated = tie.labels(self.terms[place]) if tie and tie.has_labels else ()
        return stated + self.labels_of_others.get(place, ())

    def note_labels(self, record: Record, word: int) -> None:
        """Take in an entry that only labels one of its two terms. The word is at `word` in it."""
        place, (detail,) = self[_spelled(record, 1 - word)], record["details"]
        own = detail["term"] == _spelled(record, word)
        (self.labels_of_word if own else self.labels_of_others)[place] = tuple(detail["labels"])

    def standing(self, tie: Tie) -> Iterator[tuple[int, int]]:
        """The places in the tie, and here, of its terms that still have its relation or better."""
        codes, code = self.codes, CODE_OF_RELATION[tie.relation]
        for at, term in enumerate(tie.terms):
            if (place := self[term]) >= 0 and ANTONYM < codes[place] <= code:
                yield at, place


@dataclass(slots=True, eq=False)
class StatedSense:
    pos: str | None  # Several are joined by commas.
    labels: tuple[str, ...] = ()
    definition: str | None = None
    rank: int | None = None  # Its number in its source.
    count: int = 0  # How often the word was seen in it.
    ref: str | None = None
    stated: bool = False  # A dictionary gives it as one sense. If not, it may mix several.
    edited: bool = False  # The user said this.
    stray: bool = False  # It only gathers other headwords that list the word.
    offensive: bool = False
    share: float = 0.0  # Of the word's uses. Those of a word add up to 1.
    name: str = ""  # Unique among the word's senses.
    ties: list[Tie] = field(default_factory=list)
    antonyms: list[Tie] = field(default_factory=list)
    links: Links | None = None
    _members: dict[int, Member] | None = None

    @property
    def members(self) -> dict[int, Member]:
        """By id: the terms that are still linked to the word in this sense, synonyms first."""
        if self._members is None:
            self._members, links = {}, self.links or Links()
            for tie in sorted(self.ties, key=lambda tie: CODE_OF_RELATION[tie.relation]):
                for at, place in links.standing(tie):
                    labels = links.labels(place, tie)
                    member = Member(links.terms[place], tie.relation, tie.strength(at), labels)
                    self._members.setdefault(links.ids[place], member)
        return self._members


def senses_of(
    term: str,
    records: Iterable[tuple[bool, Record]],
    links: Links | None = None,
    is_own: Callable[[str], bool] = bool,
) -> list[StatedSense]:
    """From the entries that mention a term's key, each with whether it is the user's own.

    `is_own` says whether another spelling of the key is this term. Without `links`, the senses have
    their `ties` but no members.
    """
    senses: dict[object, StatedSense] = {}
    joining, single = [], []
    for edited, record in records:
        if "joins" in record:
            joining.append(record)
        elif record["kind"] != "association" and (place := _find(term, record, is_own)) >= 0:
            if record.get("strengths") == _ONLY_LABELS and "details" in record:
                if links is not None:
                    links.note_labels(record, place)
            elif record["kind"] in ("related", "antonym") and not edited:
                single.append((record, place))
            else:
                _add(senses, record, place, edited)
    ranked = {(sense.pos, sense.rank): name for name, sense in senses.items() if sense.stated}
    for record, place in single:  # These may name a sense that another entry states.
        rank = detail_of(record, _spelled(record, place)).get("sense")
        _add(senses, record, place, False, ranked.get((record.get("pos"), rank)))
    for record in joining:
        if (place := _find(term, record, is_own)) >= 0:
            one, other = record["joins"]
            if other in senses and (one not in senses or place >= len(record["terms"])):
                one, place = other, _find(term, record, is_own, len(record["terms"]))
            _add(senses, record, place, False, one if one in senses else None)
    found = _in_order(list(senses.values()) or [StatedSense(None, stray=True)])
    for sense in found:
        sense.links = links
    return found


def detail_of(record: Record, term: str) -> Record:
    """What an entry says about one of its terms, spelled as it is there."""
    for detail in record.get("details", ()):
        if detail["term"] == term:
            return detail  # type: ignore[no-any-return]
    return {}


def is_marked(labels: Iterable[str]) -> bool:
    """Whether the labels set a word apart from plain use: slang, dated, regional and so on."""
    return not _UNMARKED.issuperset(labels)


def _find(term: str, record: Record, is_own: Callable[[str], bool], start: int = 0) -> int:
    """The term's place among the entry's terms and then its targets, or -1."""
    texts: list[str] = record["terms"] + record.get("targets", [])
    try:
        return texts.index(term, start)
    except ValueError:
        key = term_key(term)
        places = (at for at in range(start, len(texts)) if term_key(texts[at]) == key)
        return next((at for at in places if is_own(texts[at])), -1)


def _spelled(record: Record, place: int) -> str:
    terms: list[str] = record["terms"]
    return terms[place] if place < len(terms) else str(record["targets"][place - len(terms)])


def _tie(record: Record, place: int) -> Tie:
    kind, terms, numbers = record["kind"], record["terms"], record.get("strengths", ())
    own, size = numbers[place] if numbers else 0, len(terms)
    relation: Relation = record.get("relation") or ("antonym" if kind == "antonym" else "synonym")
    if kind == "group":
        return Tie(relation, terms, numbers, own, record)
    if place < size:
        return Tie(relation, record["targets"], numbers[size:], own, record)
    if kind == "rule":  # It leads one way, but its targets are still terms with a sense.
        return Tie(relation, (), (), own, record)
    return Tie(_CONVERSE.get(relation, relation), terms, numbers[:size], own, record)


def _add(
    senses: dict[object, StatedSense], record: Record, place: int, edited: bool, name: object = None
) -> None:
    """Add an entry to the sense `name`, or else to the one that it makes or belongs to."""
    if place < 0:
        return
    if name is None:
        name, sense = _sense(record, place, edited)
        if record["kind"] == "group" and name in senses and not edited:
            name = id(record)  # Two sources use the same ref.
        senses.setdefault(name, sense)
    tie = _tie(record, place)
    (senses[name].antonyms if tie.relation == "antonym" else senses[name].ties).append(tie)


def _sense(record: Record, place: int, edited: bool) -> tuple[object, StatedSense]:
    """The sense that an entry speaks of, and what tells it from the word's others."""
    kind, pos, note = record["kind"], record.get("pos"), record.get("note")
    detail = detail_of(record, _spelled(record, place))
    labels = (*record.get("labels", ()), *detail.get("labels", ()))
    rank, offensive = detail.get("sense"), bool(labels) and offends(labels)
    heads = place < len(record["terms"])
    if not edited and (not heads or (kind in ("related", "antonym") and not rank)):
        pos = pos if pos and "," not in pos else None  # It is the other headword's.
        return ("stray", pos, offensive), StatedSense(pos, stray=True, offensive=offensive)
    count = max(detail.get("frequency", 0), 0)
    sense = StatedSense(pos, labels, note, rank, count, record.get("ref"), edited=edited)
    sense.offensive = offensive
    if edited:  # Single pairs say nothing of senses, so they stay together.
        pair = len(record["terms"]) + len(record.get("targets", ())) <= 2 and not (labels or note)
        return ("edited", pos) if pair else id(record), sense
    if kind == "group":
        sense.stated = bool(sense.ref or record.get("cased"))
        return sense.ref or id(record), sense
    sense.stated = bool(rank or note)
    return (pos, rank) if rank else id(record), sense  # One line of a thesaurus.


def _in_order(senses: list[StatedSense]) -> list[StatedSense]:
    """Give each its share, and put the usual first."""
    first: dict[str | None, int] = {}  # Some thesauri number on across the parts of speech.
    counts: Counter[str | None] = Counter()
    for sense in senses:
        counts[sense.pos] += sense.count
        if sense.rank:
            first[sense.pos] = min(sense.rank, first.get(sense.pos, sense.rank))
    for sense in senses:
        rank = sense.rank - first[sense.pos] + 1 if sense.rank else 1
        # Of the senses that nobody counted, those of the commoner part of speech are likelier.
        part = ((1 + counts[sense.pos]) / (1 + counts.total())) ** 0.3
        sense.share = _weight(sense, rank, part)
    most = max((sense.share for sense in senses if not sense.edited), default=1.0)
    for sense in senses:
        if sense.edited and sense.ties:
            sense.share = most / 2
    total = sum(sense.share for sense in senses)
    for sense in senses:
        sense.share /= total
    return sorted(senses, key=lambda sense: (sense.stray, -sense.share))


def _weight(sense: StatedSense, rank: int, part: float) -> float:
    if sense.stray or not sense.ties:
        return _STRAY
    weight: float
    if sense.ties[0].strengths:  # A wordnet's order and counts can be trusted.
        weight = sense.count + (1 + len(sense.ties) / 1e4) * part / rank
    else:  # Elsewhere the usual sense tends to come early, and to have many words.
        size = sum(len(tie.terms) for tie in sense.ties)
        weight = sense.count + (1 + size) ** 0.5 / rank**0.75 / 2
    if sense.labels:
        weight *= 0.4 if is_marked(sense.labels) else 3 if MAIN_FORM in sense.labels else 1
    return weight
