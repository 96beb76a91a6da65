"""WN-LMF 1.1: writing."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from xml.sax.saxutils import escape

from nearword.formats.labels import inverse
from nearword.formats.lmf import POS
from nearword.formats.losses import as_groups, losses
from nearword.formats.output import Output
from nearword.models.entries import Detail, Entry, Relation
from nearword.models.files import Dictionary, ExportReport

_LETTERS = {pos: letter for letter, pos in reversed(POS.items())}
_TYPES: dict[Relation, str] = {
    "broader": "hypernym",
    "narrower": "hyponym",
    "similar": "similar",
    "see_also": "also",
    "related": "also",
    "antonym": "antonym",
}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_HEAD = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="nearword" label="Nearword export" language="{}" email="" license="" version="{}">"""
_UNRANKED = 1 << 62

_Relations = dict[tuple[str, str], None]  # An ordered set of types and targets.


@dataclass(slots=True)
class _Sense:
    id: str
    synset: str
    detail: Detail | None

    def rank(self) -> int:
        return (self.detail and self.detail.sense) or _UNRANKED


@dataclass(slots=True)
class _Synset:
    id: str
    letter: str
    note: str | None
    senses: dict[str, _Sense] = field(default_factory=dict)  # By spelling.


class _Lexicon:
    def __init__(self, entries: list[Entry]) -> None:
        self.synsets: list[_Synset] = []
        self.words: dict[tuple[str, str], list[_Sense]] = {}  # By spelling and letter.
        self.relations: dict[str, _Relations] = {}  # By the id of a sense or a synset.
        self._by_ref: dict[tuple[str | None, str], _Synset] = {}
        self._alone: dict[tuple[str, str], _Synset] = {}
        for entry, terms in as_groups(entries, rules=True):
            whole = entry.kind == "group"
            details = {detail.term: detail for detail in entry.details}
            synset = self._add(terms, _letter(entry), entry.note if whole else None, details)
            if whole and entry.ref:
                self._by_ref[entry.source, entry.ref] = synset
        for entry in entries:
            if entry.family != "synonym":
                for start, end in self._ends(entry):
                    self.relations.setdefault(start, {})[_TYPES[entry.relation], end] = None
                    self.relations.setdefault(end, {})[_TYPES[inverse(entry.relation)], start] = (
                        None
                    )

    def _add(
        self, terms: tuple[str, ...], letter: str, note: str | None, details: dict[str, Detail]
    ) -> _Synset:
        synset = _Synset(f"nearword-{len(self.synsets) + 1}-{letter}", letter, note)
        self.synsets.append(synset)
        for place, term in enumerate(terms, 1):
            sense = _Sense(f"{synset.id}-{place}", synset.id, details.get(term))
            synset.senses[term] = sense
            self.words.setdefault((term, letter), []).append(sense)
        return synset

    def _ends(self, entry: Entry) -> Iterator[tuple[str, str]]:
        """The ids to relate: two synsets if they hold just the entry's terms, else word by word."""
        if entry.joins:
            start, end = (self._by_ref.get((entry.source, ref)) for ref in entry.joins)
            terms, targets = set(entry.terms), set(entry.targets)
            dropped = terms if len(terms) == 1 else set()  # A headword isn't among its targets.
            if (
                start
                and end
                and start.senses.keys() == terms
                and end.senses.keys() - dropped == targets
            ):
                yield start.id, end.id
                return
        # Only synsets have hypernyms, and a synset with other members would speak for them too.
        letter, ranks = _letter(entry), {detail.term: detail.sense for detail in entry.details}
        for term, target in product(entry.terms, entry.targets):
            if term == target:
                continue
            if entry.relation in ("broader", "narrower"):
                yield self._lone_synset(term, letter), self._lone_synset(target, letter)
            else:
                yield self._sense(term, letter, ranks), self._sense(target, letter, ranks)

    def _lone_synset(self, term: str, letter: str) -> str:
        if (term, letter) not in self._alone:
            self._alone[term, letter] = self._add((term,), letter, None, {})
        return self._alone[term, letter].id

    def _sense(self, term: str, letter: str, ranks: dict[str, int | None]) -> str:
        if (term, letter) not in self.words:
            self._lone_synset(term, letter)
        senses = self.words[term, letter]
        return next((sense for sense in senses if sense.rank() == ranks.get(term)), senses[0]).id

    def lines(self) -> Iterator[str]:
        for number, ((term, letter), senses) in enumerate(self.words.items(), 1):
            yield (
                f'  <LexicalEntry id="nearword-w{number}">\n'
                f'    <Lemma writtenForm="{_text(term)}" partOfSpeech="{letter}"/>'
            )
            for form in dict.fromkeys(f for s in senses if s.detail for f in s.detail.forms):
                yield f'    <Form writtenForm="{_text(form)}"/>'
            for sense in sorted(senses, key=_Sense.rank):
                inner = self._related("Sense", sense.id)
                if sense.detail and sense.detail.frequency:
                    inner += f"<Count>{sense.detail.frequency}</Count>"
                close = f">{inner}</Sense>" if inner else "/>"
                yield f'    <Sense id="{sense.id}" synset="{sense.synset}"{close}'
            yield "  </LexicalEntry>"
        for synset in self.synsets:
            members = " ".join([sense.id for sense in synset.senses.values()])
            inner = f"<Definition>{_text(synset.note)}</Definition>" if synset.note else ""
            inner += self._related("Synset", synset.id)
            yield (
                f'  <Synset id="{synset.id}" ili="" partOfSpeech="{synset.letter}" '
                f'members="{members}"{f">{inner}</Synset>" if inner else "/>"}'
            )
        yield "</Lexicon>\n</LexicalResource>"

    def _related(self, owner: str, id: str) -> str:
        if id not in self.relations:
            return ""
        found = self.relations[id]
        return "".join(
            [f'\n      <{owner}Relation relType="{t}" target="{to}"/>' for t, to in found]
        )


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    entries = dictionary.entries
    lexicon = _Lexicon(entries)
    language, body = _text(dictionary.language or "und"), "\n".join(lexicon.lines())
    # wn skips a lexicon whose id and version it has, so the version follows the content.
    version = hashlib.sha256(f"{language}{body}".encode(errors="replace")).hexdigest()[:12]
    output.write_lines([_HEAD.format(language, version), body])
    lost = losses(entries, "labels", "hidden spellings", "directions of rules")
    lost["notes"] = sum(1 for entry in entries if entry.note and entry.kind != "group")
    lost["parts of speech"] = sum(1 for entry in entries if entry.pos and entry.pos not in _LETTERS)
    return output.report(len(lexicon.synsets), lost)


def _letter(entry: Entry) -> str:
    return _LETTERS.get(entry.pos or "", "u")


def _text(text: str) -> str:
    return text if text.isalnum() else escape(_NOT_XML.sub(" ", text)).replace('"', "&quot;")
