"""Termbases in TBX: version 2 (`martif`), and version 3 with its categories as types or as tags."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from nearword.formats.input import InputFile
from nearword.formats.labels import part_of_speech
from nearword.formats.markup import elements, local
from nearword.formats.pointers import Pointer, add_groups
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import spelling

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LANGUAGES, _TERMS = ("langSet", "langSec"), ("tig", "ntig", "termSec")
_RELATIONS: dict[str, Relation] = {
    "broaderConceptGeneric": "broader",
    "superordinateConceptGeneric": "broader",
    "subordinateConceptGeneric": "narrower",
    "relatedConcept": "related",
    "relatedConceptBroader": "broader",
    "relatedConceptNarrower": "narrower",
    "crossReference": "see_also",
    "antonymConcept": "antonym",
}
_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus")
_DISCOURAGED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")

_Facts = dict[str, str]  # The first text of each data category.


class _Section(NamedTuple):
    """What one concept has in one language."""

    ref: str
    language: str
    definition: str | None
    terms: list[_Facts]


def read(file: InputFile) -> None:
    sections: list[_Section] = []
    pointers: list[Pointer] = []
    for number, concept in enumerate(elements(file, ("termEntry", "conceptEntry")), 1):
        ref = concept.get("id") or f"concept {number}"
        sections += _sections(ref, concept)
        for part in _own(concept):
            if (relation := _RELATIONS.get(_category(part))) and (target := part.get("target")):
                pointers.append((relation, (ref, None), (target, None)))
    chosen = file.choose_language({section.language for section in sections})
    kept: dict[str, _Section] = {}
    for section in sections:
        if section.language not in chosen:
            file.leave_out("terms in other languages", len(section.terms))
        elif (first := kept.setdefault(section.ref, section)) is not section:  # en-GB and en-US.
            first.terms.extend(section.terms)
    groups: dict[str, Entry] = {}
    for ref, section in kept.items():
        try:
            groups[ref] = _group(section)
        except InputError as error:
            file.bad(None, type(error)(f"In the concept {ref[:200]!r}: {error}"))
    add_groups(file, groups, pointers)


def _sections(ref: str, concept: Element) -> Iterator[_Section]:
    shared = _facts(concept).get("definition")
    for section in concept:
        if local(section.tag) in _LANGUAGES:
            found = (_facts(term) for term in section if local(term.tag) in _TERMS)
            if terms := [facts for facts in found if "term" in facts]:
                language = section.get(_LANG) or section.get("lang", "")
                own = _facts(section).get("definition") or terms[0].get("definition")
                yield _Section(ref, language, own or shared, terms)


def _own(element: Element) -> Iterator[Element]:
    """The elements inside, less the sections of languages and terms, which speak for themselves."""
    for child in element:
        if local(child.tag) not in (*_LANGUAGES, *_TERMS):
            yield from child.iter()


def _category(element: Element) -> str:
    return "term" if local(element.tag) == "term" else element.get("type") or local(element.tag)


def _facts(element: Element) -> _Facts:
    texts = (
        (_category(part), " ".join("".join(part.itertext()).split())) for part in _own(element)
    )
    return {category: text for category, text in reversed(list(texts)) if text}


def _group(section: _Section) -> Entry:
    def status(facts: _Facts) -> str:
        return " ".join(facts.get(name, "") for name in _STATUSES).lower().replace(" ", "")

    terms = sorted(section.terms, key=lambda facts: "preferred" not in status(facts))
    pos = next((facts["partOfSpeech"] for facts in terms if "partOfSpeech" in facts), "other")
    details = (
        Detail(spelling(facts["term"]), ("deprecated",))
        for facts in terms
        if any(word in status(facts) for word in _DISCOURAGED)
    )
    return make_entry(
        "group",
        [facts["term"] for facts in terms],
        pos=None if pos.lower() == "other" else part_of_speech(pos.replace("properNoun", "noun")),
        note=section.definition,
        ref=section.ref,
        details=tuple(details),
        cased=True,
    )
