"""SKOS thesauri in Turtle, N-Triples or RDF/XML."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

from nearword.formats.input import InputFile, language_code
from nearword.formats.markup import parse_xml
from nearword.formats.pointers import Pointer, add_groups
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import FormatError, InputError
from nearword.models.terms import spelling, term_key

try:
    from rdflib import RDF, SKOS, BNode, Graph, Literal, Namespace
    from rdflib.term import Node
except ImportError:
    raise FormatError('Reading SKOS needs rdflib: pip install "nearword[skos]"') from None

_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
_RELATIONS: tuple[Relation, ...] = ("broader", "narrower", "related")
_NOT_CONCEPTS = {SKOS.ConceptScheme, SKOS.Collection, SKOS.OrderedCollection}
_PROPERTIES: dict[Node, str] = {
    **{SKOS[name]: name for name in (*_LABELS, *_RELATIONS, "definition")},
    **{_XL[name]: name for name in (*_LABELS, "literalForm")},
    RDF.type: "type",
}

# rdflib logs a traceback for each ill-typed date, which is no concern of a thesaurus.
logging.getLogger("rdflib").addHandler(logging.NullHandler())


class _Thesaurus(Graph):
    """A parser's sink that keeps only the properties we read, at a tenth of a graph's size."""

    def __init__(self) -> None:
        super().__init__()
        self.found: defaultdict[Node, dict[str, list[Node]]] = defaultdict(dict)

    def add(self, triple: tuple[Any, Any, Any]) -> Self:
        subject, predicate, value = triple
        if name := _PROPERTIES.get(predicate):
            self.found[subject].setdefault(name, []).append(value)
        return self

    def texts(self, concept: Node, name: str) -> list[tuple[str, str]]:
        """The texts of a property with their languages, sorted, since RDF has no order."""
        values = self.found[concept].get(name, [])
        forms = [form for v in values for form in self.found.get(v, {}).get("literalForm", [v])]
        literals = (form for form in forms if isinstance(form, Literal) and form.strip())
        return sorted({(str(text), language_code(text.language or "")) for text in literals})


def read(file: InputFile) -> None:
    thesaurus = _parse(file)
    concepts = []
    for node, properties in thesaurus.found.items():
        if _NOT_CONCEPTS.intersection(properties.get("type", ())):
            file.leave_out("schemes and collections")
        elif "prefLabel" in properties or "altLabel" in properties:
            concepts.append(node)
    concepts.sort(key=lambda node: "" if isinstance(node, BNode) else str(node))
    tags = {
        tag for node in concepts for name in _LABELS[:2] for _, tag in thesaurus.texts(node, name)
    }
    if "" in tags and file.language:
        tags.add(file.language)
    file.dictionary.language = file.choose_language(tags - {""})
    groups = {}
    for concept in concepts:
        try:
            if group := _group(thesaurus, concept, file):
                groups[str(concept)] = group
        except InputError as error:
            file.bad(None, type(error)(f"In the concept {str(concept)[:200]!r}: {error}"))
    add_groups(file, groups, _pointers(thesaurus, concepts))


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


def _group(thesaurus: _Thesaurus, concept: Node, file: InputFile) -> Entry | None:
    def texts(name: str) -> list[str]:
        found = thesaurus.texts(concept, name)
        kept = [text for text, tag in found if tag in ("", file.dictionary.language)]
        if name in _LABELS:
            file.leave_out("labels in other languages", len(found) - len(kept))
        return kept

    items = [_unqualified(text) for text in texts("prefLabel") + texts("altLabel")]
    hidden = tuple(map(spelling, texts("hiddenLabel")))
    if not items:
        return None
    items[0] = replace(items[0], hidden=items[0].hidden + hidden)
    details = {term_key(item.term): item for item in reversed(items) if item.hidden}
    definitions = (" ".join(text.split()) for text in texts("definition"))
    return make_entry(
        "group",
        [item.term for item in items],
        note=next(definitions, None),
        ref=None if isinstance(concept, BNode) else str(concept),
        details=tuple(reversed(details.values())),
    )


def _unqualified(text: str) -> Detail:
    """`seals (labels)` is the term `seals`; the qualifier only tells it from its homographs."""
    whole = spelling(text)
    found = re.fullmatch(r"(.+) \(([^()]+)\)", whole)
    return Detail(found[1], (found[2],), hidden=(whole,)) if found else Detail(whole)


def _pointers(thesaurus: _Thesaurus, concepts: list[Node]) -> Iterator[Pointer]:
    for concept in concepts:
        for relation in _RELATIONS:
            for other in sorted(map(str, thesaurus.found[concept].get(relation, ()))):
                yield relation, (str(concept), None), (other, None)
