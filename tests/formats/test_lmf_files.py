import gzip
from xml.etree import ElementTree

import pytest

from nearword import formats
from nearword.models.entries import Detail, make_entry, remake
from nearword.models.errors import FormatError, LimitError
from nearword.models.files import Dictionary

LEXICON = """\
<Lexicon id="x" language="en-GB">
  <LexicalEntry id="w1"><Lemma writtenForm="mouse" partOfSpeech="n"/><Form writtenForm="mice"/>
    <Sense id="s1" synset="rodent"><Count>14</Count></Sense>
    <Sense id="s2" synset="coward">
      <SenseRelation relType="antonym" target="s4"/>
      <SenseRelation relType="derivation" target="s3"/>
    </Sense>
  </LexicalEntry>
  <LexicalEntry id="w2"><Lemma writtenForm="wimp" partOfSpeech="n"/>
    <Sense id="s3" synset="coward"/></LexicalEntry>
  <LexicalEntry id="w3"><Lemma writtenForm="hero" partOfSpeech="n"/>
    <Sense id="s4" synset="brave"/></LexicalEntry>
  <LexicalEntry id="w4"><Lemma writtenForm="animal" partOfSpeech="n"/>
    <Sense id="s5" synset="beast"/></LexicalEntry>
  <Synset id="rodent" partOfSpeech="n"><Definition>small &amp; grey</Definition>
    <SynsetRelation relType="hypernym" target="beast"/>
    <SynsetRelation relType="hypernym" target="elsewhere"/>
  </Synset>
  <Synset id="beast" partOfSpeech="n"><SynsetRelation relType="hyponym" target="rodent"/></Synset>
  <Synset id="coward" partOfSpeech="n" members="w2 w1"/>
</Lexicon>
"""
FRENCH = """\
<Lexicon language="fr"><LexicalEntry><Lemma writtenForm="souris"/></LexicalEntry></Lexicon>
"""


def document(*lexicons, prolog="<?xml version='1.0' encoding='utf-8'?>"):
    return f"{prolog}\n<LexicalResource>\n{''.join(lexicons)}</LexicalResource>"


def test_a_group_is_all_the_lemmas_whose_senses_name_one_synset(load):
    read = load("wn.xml.gz", gzip.compress(document(LEXICON).encode()))

    assert (read.format, read.language) == ("lmf", "en")
    assert [(entry.terms, entry.relation, entry.targets) for entry in read.entries] == [
        (("mouse",), "synonym", ()),
        (("wimp", "mouse"), "synonym", ()),
        (("hero",), "synonym", ()),
        (("animal",), "synonym", ()),
        (("mouse",), "antonym", ("hero",)),
        (("mouse",), "broader", ("animal",)),
    ]
    assert read.entries[0].note == "small & grey"
    assert read.entries[0].details == (Detail("mouse", (), 1, 14, ("mice",)),)
    assert sorted(read.left_out.values()) == [1, 1]  # The derivation, and the dangling hypernym.


def test_an_antonym_may_join_two_synsets(load, pairs):
    relation = '"><SynsetRelation relType="antonym" target="brave"/></Synset>'
    read = load("wn.xml", document(LEXICON.replace('w2 w1"/>', relation)))

    assert pairs(read, "antonym") == {"hero/mouse", "hero/wimp"}


def test_several_languages_need_a_choice(load):
    both = document(LEXICON, FRENCH)
    with pytest.raises(FormatError, match=r"several languages\. Choose en or fr with --language"):
        load("wn.xml", both)
    assert load("wn.xml", both, store_language="fr").entries == [
        make_entry("group", ["souris"], cased=True)
    ]
    assert load("wn.xml", both, language="en", store_language="fr").language == "en"


@pytest.mark.parametrize("value", ['"aaaaaaaaaa"', 'SYSTEM "other.txt"'])
def test_no_entity_is_expanded(load, value):
    prolog = f"<!DOCTYPE LexicalResource [<!ENTITY a {value}>]>"
    with pytest.raises(FormatError, match="line 1: Nearword expands no entities"):
        load("wn.xml", document(LEXICON.replace("grey", "&a;"), prolog=prolog))


def test_broken_xml_is_an_error_with_its_line(load):
    with pytest.raises(FormatError, match="line 17: The XML is broken"):
        load("wn.xml", document(LEXICON.replace("&amp;", "&")))


def test_endless_nesting_is_refused(load):
    with pytest.raises(LimitError, match="nested 200 deep"):
        load("wn.xml", document("<a>" * 1000))


def test_an_export_comes_back_with_its_senses_and_relations(load, tmp_path):
    read = load("wn.xml", document(LEXICON))

    formats.write(read, tmp_path / "out.xml", "lmf")

    def content(dictionary):
        return {remake(entry, ref=None, joins=None) for entry in dictionary.entries}

    assert content(formats.read(tmp_path / "out.xml")) == content(read)


def test_a_relation_never_spreads_to_members_that_it_does_not_name(tmp_path, pairs):
    entries = [
        make_entry("group", ["dog", "hound"], ref="1"),
        make_entry("group", ["animal", "beast"], ref="2"),
        make_entry("related", ["dog"], ["animal"], "broader", joins=("1", "2")),
    ]

    formats.write(Dictionary(entries), tmp_path / "out.xml", "lmf")

    assert pairs(formats.read(tmp_path / "out.xml"), "related") == {"animal/dog"}
    ids = [node.get("id") for node in ElementTree.parse(tmp_path / "out.xml").iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids))


def lexicon(*parts):
    return f"<LexicalResource>{''.join(parts)}</LexicalResource>"


def word(lemma, senses):
    return f'<LexicalEntry id="{lemma}"><Lemma writtenForm="{lemma}"/>{senses}</LexicalEntry>'


@pytest.mark.parametrize("type", ["anto_gradable", "anto_simple", "anto_converse"])
def test_each_kind_of_antonym_is_an_antonym(load, pairs, type):
    relation = f'<SenseRelation relType="{type}" target="c"/>'
    hot, cold = (
        word("hot", f'<Sense id="h" synset="1">{relation}</Sense>'),
        word("cold", '<Sense id="c" synset="2"/>'),
    )

    assert pairs(load("a.xml", lexicon(hot, cold)), "antonym") == {"cold/hot"}


def test_a_stated_rank_outweighs_the_order_of_senses(load):
    read = load(
        "a.xml", lexicon(word("mouse", '<Sense n="2" synset="x"/><Sense n="1" synset="y"/>'))
    )

    assert {entry.ref: entry.details[0].sense for entry in read.entries} == {"x": 2, "y": 1}


def test_what_an_extension_adds_to_a_word_is_read_or_counted(load, shown):
    inside = '<Form writtenForm="mice"/><Sense synset="1"/>'
    added = f'<ExternalLexicalEntry id="{{}}">{inside}</ExternalLexicalEntry>'

    read = load(
        "a.xml",
        lexicon(
            word("rodent", '<Sense synset="1"/>'),
            word("mouse", ""),
            added.format("mouse"),
            added.format("gone"),
        ),
    )

    assert shown(read) == "{rodent|mouse}"
    assert read.entries[0].details == (Detail("mouse", forms=("mice",)),)
    assert read.left_out == {"senses and forms added to words that the file lacks": 2}


def test_the_version_of_an_export_follows_its_content(tmp_path):
    def version(*terms):
        formats.write(Dictionary([make_entry("group", terms)]), tmp_path / "a.xml", "lmf")
        return ElementTree.parse(tmp_path / "a.xml").find("Lexicon").get("version")

    assert version("big", "large") == version("big", "large") != version("big", "huge")


@pytest.mark.parametrize(("version", "corrected"), [("2024", True), ("2025", False)])
def test_open_english_wordnet_2024_gets_the_built_in_labels_of_offence(load, version, corrected):
    synsets = {"disparagement": "1-n", "teacher": "2-n", "get laid": "01429048-v"}
    words = "".join(
        f'<LexicalEntry><Lemma writtenForm="{word}"/><Sense synset="oewn-{id}"/></LexicalEntry>'
        for word, id in synsets.items()
    )
    relation = '<SynsetRelation relType="exemplifies" target="oewn-1-n"/>'
    usage = f'<Synset id="oewn-2-n">{relation}</Synset>'
    lexicon = f'<Lexicon id="oewn" version="{version}" language="en">{words}{usage}</Lexicon>'

    read = load("wn.xml", document(lexicon).encode())

    _, teacher, vulgar = read.entries
    assert teacher.labels == (() if corrected else ("disparagement",))
    assert vulgar.details == ((Detail("get laid", ("obscenity",)),) if corrected else ())
    assert bool(read.left_out) == corrected
