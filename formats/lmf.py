"""WN-LMF, the XML format of the Global WordNet Association: reading."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from nearword.formats import oewn
from nearword.formats.input import InputFile
from nearword.formats.markup import TextReceiver, parse_xml
from nearword.formats.pointers import End, Pointer, add_groups
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import spelling, tidied

POS = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "s": "adjective",
    "r": "adverb",
    "t": "phrase",
    "c": "conjunction",
    "p": "adposition",
}
_RELATIONS: dict[str, Relation] = {
    "hypernym": "broader",
    "hyponym": "narrower",
    "similar": "similar",
    "also": "see_also",
    "verb_group": "related",
    **dict.fromkeys(("antonym", "anto_gradable", "anto_simple", "anto_converse"), "antonym"),
}
_USAGE = "exemplifies"  # Points to a usage domain, such as slang.


@dataclass(slots=True)
class _Word:
    id: str
    line: int
    language: str
    lemma: str = ""
    pos: str = ""
    forms: list[str] | None = None
    senses: int = 0
    first: int = 0  # The rank of the sense that carries the forms.
    numbered: bool = False  # Whether the file states the ranks.


@dataclass(slots=True)
class _Sense:
    id: str
    word: _Word
    synset: str
    rank: int
    count: int = 0


@dataclass(slots=True)
class _Synset:
    line: int = 0
    pos: str = ""
    members: str = ""
    definition: str | None = None
    senses: list[_Sense] = field(default_factory=list)


class _Document:
    """The parts of a file that we use, gathered first because they refer forward."""

    def __init__(self, file: InputFile) -> None:
        self.file = file
        self.words: list[_Word] = []
        self.senses: dict[str, _Sense] = {}
        self.synsets: dict[str, _Synset] = {}
        self.relations: list[tuple[str, str, str, str]] = []  # Language, type, source and target.
        self.others: Counter[str] = Counter()  # Relations that we have no use for, by language.
        self.lexicons: set[tuple[str, str]] = set()  # Ids and versions.
        self._root = self._language = self._owner = ""
        self._word: _Word | None = None
        self._words: dict[str, _Word] = {}
        parse_xml(file, self._start)

    def _start(self, tag: str, attributes: dict[str, str], line: int) -> TextReceiver | None:
        get, word = attributes.get, self._word
        if not self._root:
            self._root = tag
            if tag != "LexicalResource":
                cause = f"WN-LMF starts with <LexicalResource>, not <{tag}>."
                raise self.file.error(line, cause)
        elif tag == "SynsetRelation" or tag == "SenseRelation":
            if (type := get("relType", "")) in _RELATIONS or type == _USAGE:
                self.relations.append((self._language, type, self._owner, get("target", "")))
            else:
                self.others[self._language] += 1
        elif tag == "Sense" and word:
            self._owner = id = get("id", "")
            if synset := get("synset"):
                word.senses += 1
                stated = int(n) if (n := get("n", "")).isdecimal() and len(n) < 10 else 0
                word.numbered |= stated > 0
                self.senses[id] = sense = _Sense(id, word, synset, stated or word.senses)
                word.first = word.first or sense.rank
                self._synset(synset).senses.append(sense)
            else:
                self.file.bad(line, "This Sense names no synset.")
        elif tag == "LexicalEntry":
            self._word = self._words[get("id", "")] = _Word(get("id", ""), line, self._language)
            self.words.append(self._word)
        elif tag == "ExternalLexicalEntry":  # It adds to a word, which may be in another file.
            self._word = self._words.get(get("id", ""))
        elif tag in ("Sense", "Form"):
            if tag == "Form" and word:
                word.forms = word.forms or []
                word.forms.append(get("writtenForm", ""))
            else:
                self._owner = ""
                self.file.leave_out("senses and forms added to words that the file lacks")
        elif tag == "Lemma" and word:
            word.lemma, word.pos, word.line = get("writtenForm", ""), get("partOfSpeech", ""), line
        elif tag == "Synset":
            self._owner, self._word = get("id", ""), None
            found = self._synset(self._owner)
            found.line, found.pos, found.members = line, get("partOfSpeech", ""), get("members", "")
        elif tag == "Definition":
            return self._define
        elif tag == "Count":
            return self._count
        elif tag == "Lexicon" or tag == "LexiconExtension":
            self._language, self._word = get("language", ""), None
            self.lexicons.add((get("id", ""), get("version", "")))
        elif tag == "ExternalSynset" or tag == "ExternalSense":
            self._owner = get("id", "")
        return None

    def _define(self, text: str) -> None:
        if synset := self.synsets.get(self._owner):
            synset.definition = synset.definition or " ".join(text.split()) or None

    def _count(self, text: str) -> None:
        digits, sense = text.strip(), self.senses.get(self._owner)
        if sense and digits.isdecimal() and len(digits) < 10:
            sense.count += int(digits)

    def _synset(self, id: str) -> _Synset:
        return self.synsets.get(id) or self.synsets.setdefault(id, _Synset())


def read(file: InputFile) -> None:
    add_groups(file, *_groups_and_pointers(file))


def _groups_and_pointers(file: InputFile) -> tuple[dict[str, Entry], list[Pointer]]:
    """The rest of the document is freed on return, before the relations take their memory."""
    document = _Document(file)
    chosen = file.choose_language({word.language for word in document.words})
    for word in document.words:
        try:
            if word.language not in chosen:
                file.leave_out("words in other languages")
                word.lemma = ""
                continue
            word.lemma = tidied(word.lemma)
            word.forms = word.forms and list(map(spelling, word.forms))
            if not word.senses:
                details = (Detail(word.lemma, forms=(*word.forms,)),) if word.forms else ()
                entry = make_entry(
                    "group", (word.lemma,), pos=POS.get(word.pos), details=details, cased=True
                )
                file.dictionary.entries.append(entry)
        except InputError as error:
            word.lemma = ""
            file.bad(word.line, error)
    document.relations = [found for found in document.relations if found[0] in chosen]
    usage, groups = _usage(document), {}
    for id, synset in document.synsets.items():
        try:
            if senses := [sense for sense in synset.senses if sense.word.lemma]:
                groups[id] = _group(id, synset, senses, usage)
        except InputError as error:
            file.bad(synset.line or senses[0].word.line, error)
    if oewn.LEXICON in document.lexicons:
        file.leave_out("labels of offence that this wordnet has wrong", oewn.correct_labels(groups))
    others = sum(document.others[language] for language in chosen)
    file.leave_out("relations of other kinds, such as part and derivation", others)
    return groups, list(_pointers(document))


def _usage(document: _Document) -> dict[str, tuple[str, ...]]:
    """The usage labels of synsets and senses, by id."""
    labels: dict[str, tuple[str, ...]] = {}
    for _, type, source, target in document.relations:
        if type == _USAGE:
            sense, synset = document.senses.get(target), document.synsets.get(target)
            senses = [sense] if sense else _in_order(synset, synset.senses) if synset else []
            if senses and senses[0].word.lemma:
                labels[source] = (*labels.get(source, ()), senses[0].word.lemma)
    return labels


def _in_order(synset: _Synset, senses: list[_Sense]) -> list[_Sense]:
    """`senses` in the order of `members`, which names either entries or senses."""
    if len(senses) < 2 or not synset.members:
        return senses
    places = {id: place for place, id in enumerate(synset.members.split())}
    return sorted(
        senses, key=lambda sense: places.get(sense.id, places.get(sense.word.id, len(places)))
    )


def _group(
    id: str, synset: _Synset, senses: list[_Sense], usage: dict[str, tuple[str, ...]]
) -> Entry:
    senses = _in_order(synset, senses)
    details: dict[str, Detail] = {}
    for sense in senses:
        word, labels = sense.word, usage.get(sense.id, ())
        rank = sense.rank if word.senses > 1 or (word.numbered and sense.rank > 1) else None
        forms = word.forms if sense.rank == word.first else ()
        if rank or forms or labels or sense.count:
            detail = Detail(word.lemma, labels, rank, sense.count or None, tuple(forms or ()))
            details.setdefault(word.lemma, detail)
    return make_entry(
        "group",
        [sense.word.lemma for sense in senses],
        pos=POS.get(synset.pos or senses[0].word.pos),
        labels=usage.get(id, ()),
        note=synset.definition,
        ref=id,
        details=tuple(details.values()),
        cased=True,
    )


def _pointers(document: _Document) -> Iterator[Pointer]:
    def end(id: str) -> End:
        sense = document.senses.get(id)
        return (sense.synset, sense.word.lemma) if sense and sense.word.lemma else (id, None)

    for _, type, source, target in document.relations:
        if type in _RELATIONS:
            yield _RELATIONS[type], end(source), end(target)
