"""SKOS thesauri in Turtle, N-Triples or RDF/XML."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

from nearword.formats.input import InputFile
from nearword.formats.markup import parse_xml
from nearword.formats.pointers import Pointer, add_groups
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import FormatError, InputError
from nearword.models.terms import spelling

try:
    from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, Namespace
    from rdflib.term import Node
except ImportError:
    raise FormatError('Reading SKOS needs rdflib: pip install "nearword[skos]"') from None

_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
_NOTES = ("definition", "scopeNote")
_RELATIONS: dict[str, Relation] = {
    "broader": "broader",
    "narrower": "narrower",
    "related": "related",
    "broadMatch": "broader",
    "narrowMatch": "narrower",
    "relatedMatch": "related",
    "exactMatch": "similar",
    "closeMatch": "similar",
}
_NOT_CONCEPTS = {SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection, OWL.Ontology}
_PROPERTIES: dict[Node, str] = {
    **{SKOS[name]: name for name in (*_LABELS, *_NOTES, *_RELATIONS)},
    **{
        SKOS[name]: "remark"
        for name in ("note", "example", "historyNote", "editorialNote", "changeNote")
    },
    **{_XL[name]: name for name in _LABELS},
    **dict.fromkeys((_XL.literalForm, RDF.value), "text"),
    RDF.type: "type",
    OWL.deprecated: "deprecated",
}

# rdflib logs a traceback for each ill-typed date, which is no concern of a thesaurus.
logging.getLogger("rdflib").addHandler(logging.NullHandler())


class _Thesaurus(Graph):
    """A parser's sink that keeps lists of values, at a fraction of a graph's size."""

    def __init__(self) -> None:
        super().__init__()
        self.found: defaultdict[Node, dict[str, list[Node]]] = defaultdict(dict)
        self._others: dict[Node, list[tuple[Node, Node]]] = {}  # Any may prove to be one of ours.

    def add(self, triple: tuple[Any, Any, Any]) -> Self:
        subject, predicate, value = triple
        if name := _PROPERTIES.get(predicate):
            self.found[subject].setdefault(name, []).append(value)
        else:
            self._others.setdefault(predicate, []).append((subject, value))
        return self

    def take_subproperties(self) -> None:
        """Read a file's own properties as those of SKOS that it declares them to refine."""
        children: dict[Node, list[Node]] = {}
        for child, parent in self._others.get(RDFS.subPropertyOf, ()):
            children.setdefault(parent, []).append(child)
        waiting = list(_PROPERTIES.items())
        for parent, name in waiting:
            for child in children.pop(parent, ()):
                waiting.append((child, name))
                for subject, value in self._others.pop(child, ()):
                    self.found[subject].setdefault(name, []).append(value)
        self._others.clear()

    def texts(self, concept: Node, name: str) -> list[tuple[str, str]]:
        """The texts of a property with their languages, sorted, since RDF has no order."""
        values = self.found[concept].get(name, [])
        forms = [form for v in values for form in self.found.get(v, {}).get("text", [v])]
        literals = (form for form in forms if isinstance(form, Literal) and form.strip())
        return sorted({(str(text), text.language or "") for text in literals})


def read(file: InputFile) -> None:
    thesaurus = _parse(file)
    thesaurus.take_subproperties()
    concepts = []
    for node, properties in thesaurus.found.items():
        if _NOT_CONCEPTS.intersection(properties.get("type", ())):
            file.leave_out("schemes and collections")
        elif {"true", "1"}.intersection(map(str, properties.get("deprecated", ()))):
            file.leave_out("deprecated concepts")
        elif "prefLabel" in properties or "altLabel" in properties:
            concepts.append(node)
    concepts.sort(key=lambda node: "" if isinstance(node, BNode) else str(node))
    tags = {
        tag for node in concepts for name in _LABELS[:2] for _, tag in thesaurus.texts(node, name)
    }
    chosen, groups = file.choose_language(tags) | {""}, {}
    for concept in concepts:
        try:
            if group := _group(thesaurus, concept, chosen, file):
                groups[str(concept)] = group
        except InputError as error:
            file.bad(None, type(error)(f"In the concept {str(concept)[:200]!r}: {error}"))
    add_groups(file, groups, _pointers(thesaurus, concepts, file))


def _parse(file: InputFile) -> _Thesaurus:
    data: str | bytes
    if xml := re.match(r"\s*<(?:[?!]|[\w:.-]+\s)", file.head()):
        parse_xml(file)  # rdflib would expand entities.
        data = b"".join(file.blocks())
        if file.encoding:
            data = re.sub(r"^\ufeff?<\?xml.*?\?>", "", data.decode(file.encoding), count=1)
    else:
        data = "".join(f"{line}\n" for _, line in file.lines())
    thesaurus = _Thesaurus()
    try:
        thesaurus.parse(data=data, format="xml" if xml else "turtle", publicID="file:///")
    except Exception as error:  # Its parsers raise a dozen kinds, AssertionError among them.
        found = re.search(r"at line (\d+)|:(\d+):\d+: ", str(error))
        cause = re.search(r"Bad syntax \((.*)\) at \^|:\d+:\d+: (.*)", str(error))
        why = (cause[1] or cause[2]) if cause else "it is cut short or malformed"
        raise file.error(
            int(found[1] or found[2]) if found else None,
            f"This isn't valid {'RDF/XML' if xml else 'Turtle'}: {why[:200]!r}.",
        ) from None
    return thesaurus


def _group(thesaurus: _Thesaurus, concept: Node, tags: set[str], file: InputFile) -> Entry | None:
    def texts(name: str) -> list[str]:
        found = thesaurus.texts(concept, name)
        kept = [text for text, tag in found if tag in tags]
        what = "labels" if name in _LABELS else "notes"
        file.leave_out(f"{what} in other languages", len(found) - len(kept))
        return kept

    items = [_unqualified(text) for text in texts("prefLabel") + texts("altLabel")]
    hidden = tuple(map(spelling, texts("hiddenLabel")))
    if not items:
        return None
    items[0] = replace(items[0], hidden=items[0].hidden + hidden)
    details = {item.term: item for item in reversed(items) if item.hidden}
    properties = thesaurus.found[concept]
    notes = [" ".join(text.split()) for name in _NOTES for text in texts(name)]
    linked = (value for name in _NOTES for value in properties.get(name, ()))
    elsewhere = sum(
        not isinstance(v, Literal) and "text" not in thesaurus.found.get(v, ()) for v in linked
    )
    file.leave_out("further notes and examples", len(notes[1:]) + len(properties.get("remark", ())))
    file.leave_out("notes whose text is in another file", elsewhere)
    return make_entry(
        "group",
        [item.term for item in items],
        note=notes[0] if notes else None,
        ref=None if isinstance(concept, BNode) else str(concept),
        details=tuple(reversed(details.values())),
        cased=True,
    )


def _unqualified(text: str) -> Detail:
    """`seals (labels)` is the term `seals`; the qualifier only tells it from its homographs."""
    whole = spelling(text)
    found = re.fullmatch(r"(.+) \(([^()]+)\)", whole)
    return Detail(found[1], (found[2],), hidden=(whole,)) if found else Detail(whole)


def _pointers(thesaurus: _Thesaurus, concepts: list[Node], file: InputFile) -> Iterator[Pointer]:
    known = set(map(str, concepts))
    for concept in concepts:
        for name, relation in _RELATIONS.items():
            for other in sorted(map(str, thesaurus.found[concept].get(name, ()))):
                if name.endswith("Match") and other not in known:
                    file.leave_out("mappings to other vocabularies")
                else:
                    yield relation, (str(concept), None), (other, None)
