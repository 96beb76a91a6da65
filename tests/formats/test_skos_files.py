import sys

import pytest

from nearword.models.entries import Detail
from nearword.models.errors import FormatError

PREFIXES = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n@prefix : <urn:x:> .\n"
SOFA = PREFIXES + ':sofa skos:prefLabel "sofa" ; skos:altLabel "couch"@en-GB, "canapé"@fr .'
RDF = """\
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <skos:Concept rdf:about="urn:x:sofa">
    <skos:prefLabel>sofa</skos:prefLabel>
    <skos:altLabel xml:lang="en-GB">couch</skos:altLabel>
    <skos:altLabel xml:lang="fr">canapé</skos:altLabel>
  </skos:Concept>
</rdf:RDF>
"""


@pytest.mark.parametrize("content", [SOFA, RDF])
def test_a_concept_is_one_group_in_the_chosen_language(load, content):
    read = load("thesaurus", content, language="en")

    assert [entry.terms for entry in read.entries] == [("sofa", "couch")]
    assert (read.format, read.left_out) == ("skos", {"labels in other languages": 1})


def test_several_languages_are_listed(load):
    with pytest.raises(FormatError, match="Choose en or fr with --language"):
        load("a.ttl", SOFA)


def test_relations_hidden_labels_and_qualifiers(load):
    read = load(
        "a.ttl",
        PREFIXES
        + """:a skos:altLabel "seat" ; skos:narrower :b .
        :b skos:prefLabel "stool (furniture)" ; skos:hiddenLabel "stoole" ; skos:broader :a .
        :c a skos:ConceptScheme ; skos:prefLabel "Things of the house" .""",
    )

    assert [(entry.terms, entry.relation, entry.targets) for entry in read.entries] == [
        (("seat",), "synonym", ()),
        (("stool",), "synonym", ()),
        (("stool",), "broader", ("seat",)),
    ]
    assert read.entries[1].details == (
        Detail("stool", ("furniture",), hidden=("stool (furniture)", "stoole")),
    )


def test_bad_turtle_is_an_error_with_its_line(load):
    with pytest.raises(FormatError, match="line 3: This isn't valid Turtle"):
        load("a.ttl", PREFIXES + ':a other:label "x" .')


def test_rdf_xml_expands_no_entities(load):
    with pytest.raises(FormatError, match="expands no entities"):
        load("a.rdf", '<!DOCTYPE r [<!ENTITY a "b">]>\n' + RDF)


def test_a_missing_extra_gets_its_install_command(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    monkeypatch.delitem(sys.modules, "nearword.formats.skos", raising=False)

    with pytest.raises(FormatError, match=r'pip install "nearword\[skos\]"'):
        load("a.ttl", SOFA)


HEAD = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""


def test_a_deprecated_concept_is_left_out_and_counted(load, shown):
    read = load("a.ttl", HEAD + '<a> s:prefLabel "a". <b> owl:deprecated true; s:altLabel "b".')

    assert (shown(read), read.left_out) == ("{a}", {"deprecated concepts": 1})


def test_a_property_that_refines_a_label_is_a_label(load, shown):
    content = """<a> s:prefLabel "refrigerator"; <clipped> "fridge"; <colour> "white".
    <clipped> rdfs:subPropertyOf <short>. <short> rdfs:subPropertyOf s:altLabel, <clipped>."""

    assert shown(load("a.ttl", HEAD + content)) == "{refrigerator|fridge}"


def test_notes_and_mappings_are_kept_or_counted(load, shown):
    content = """<a> s:prefLabel "a"; s:definition [rdf:value "One."]; s:scopeNote "Two.".
    <b> s:prefLabel "b"; s:scopeNote "Three."; s:broadMatch <a>; s:exactMatch <http://x.example/>."""

    read = load("a.ttl", HEAD + content)

    assert shown(read) == "{a}; {b}; b broader a"
    assert [entry.note for entry in read.entries[:2]] == ["One.", "Three."]
    assert read.left_out == {"further notes and examples": 1, "mappings to other vocabularies": 1}


def test_a_language_with_several_scripts_is_read_in_one(load, shown):
    content = HEAD + (
        '<a> s:prefLabel "壶"@zh-Hans, "壺"@zh-Hant, "hú"@zh-Latn-pinyin; s:altLabel "水壶"@zh-CN.'
    )
    with pytest.raises(FormatError, match=r"Choose .*zh-Hant.* with --language"):
        load("a.ttl", content, language="zh")

    assert shown(load("a.ttl", content, language="zh-Hans")) == "{壶|水壶}"
    assert shown(load("a.ttl", content, language="zh-TW")) == "{壺}"
