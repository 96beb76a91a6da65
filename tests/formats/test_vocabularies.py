import json

import pytest

from nearword import formats
from nearword.models import limits
from nearword.models.entries import Detail
from nearword.models.errors import FormatError

OBO = r"""format-version: 1.2
! A comment

[Term]
id: X:1
name: kettle ! of metal
def: "A \"pot\", with a spout." [X:a]
synonym: "boiler" EXACT [X:a, X:b]
synonym: "vessel" BROAD []
synonym: "samovar" []
exact_synonym: "tea\, kettle" []
is_a: X:2 {source="me"} ! pot

[Term]
id: X:2
name: pot

[Term]
id: X:3
name: drum
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""
PROLOG = {
    "wn_s.pl": "s(100000001,2,'boiler',n,2,0).\ns(100000001,1,'kettle',n,1,4).\n"
    "s(100000002,1,'will-o''-the-wisp',n,1,3).\ns(100000002,2,'boiler',n,1,0).\n"
    "s(300000003,1,'hot(a)',a,1,0).\ns(300000004,1,'cold',a,1,0).\n",
    "wn_g.pl": "g(100000001,'a pot, for water').\n",
    "wn_hyp.pl": "hyp(100000001,100000002).\n",
    "wn_ant.pl": "ant(300000003,1,300000004,1).\nant(300000004,1,300000003,1).\n",
    "wn_der.pl": "der(100000001,1,300000003,1).\n",
}
TBX2 = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX"><text><body>
<termEntry id="1"><descrip type="definition">For water.</descrip>
  <descrip type="superordinateConceptGeneric" target="2">pot</descrip>
  <langSet xml:lang="en-GB">
    <tig><term>boiler</term>
      <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
    <ntig><termGrp><term>ket<hi>t</hi>le</term><termNote type="partOfSpeech">noun</termNote>
      <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termGrp></ntig>
  </langSet>
  <langSet xml:lang="fr"><tig><term>bouilloire</term></tig></langSet>
</termEntry>
<termEntry id="2"><langSet xml:lang="en-US"><tig><term>pot</term></tig></langSet></termEntry>
</body></text></martif>"""
TBX3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min">
<conceptEntry id="1"><langSec xml:lang="en">
<termSec><term>mend</term><min:partOfSpeech>verb</min:partOfSpeech></termSec>
<termSec><term>fix</term></termSec></langSec></conceptEntry></tbx>"""
WORDS = [
    {"title": "bigg", "redirect": "big"},
    {
        "word": "big",
        "pos": "adj",
        "lang_code": "en",
        "senses": [
            {
                "glosses": ["Of great size."],
                "synonyms": [{"word": "large"}, {"word": "Thesaurus:big"}],
            },
            {
                "glosses": ["Adult."],
                "tags": ["informal"],
                "synonyms": [{"word": "grown", "tags": ["US"]}],
            },
        ],
        "antonyms": [{"word": "small", "sense": "of size"}],
        "derived": [{"word": "bigness"}],
    },
    {"word": "bigger", "pos": "adj", "lang_code": "en", "senses": [{"form_of": [{"word": "big"}]}]},
    {
        "word": "gros",
        "lang_code": "fr",
        "senses": [{}, {}],
        "synonyms": [{"word": "épais", "sense_index": 2}],
    },
]


def test_only_exact_synonyms_of_an_obo_term_are_its_synonyms(load, shown):
    read = load("ontology", OBO)

    assert shown(read) == (
        "{kettle|boiler|tea, kettle}; {pot}; kettle|boiler|tea, kettle broader pot; "
        "kettle broader vessel; kettle related samovar"
    )
    assert read.entries[0].note == 'A "pot", with a spout.'
    assert read.left_out == {"obsolete terms": 1, "stanzas other than [Term]": 1}


def test_the_lemmas_of_one_synset_are_a_group_in_a_tab_file(load, shown):
    read = load(
        "wn-data-swe.tab",
        "# Mini\tswe\thttp://example.org\tCC0\n00000001-n\tswe:lemma\tkittel\n"
        "00000002-s\tlemma\tvarm\n00000001-n\tswe:lemma\tstor_panna\n00000001-n\tswe:def\t0\tkärl\n"
        "00000001-n\tswe:count\tkittel\t3\n00000001-n\tswe:exe\t0\ten kittel\n"
        "00000002-a\tswe:lemma\tGAP!\n00000002-a\tswe:lemma:root\tvrm\n",
    )

    assert (read.language, shown(read)) == ("swe", "{kittel|stor panna}; {varm}")
    assert [(e.pos, e.note) for e in read.entries] == [("noun", "kärl"), ("adjective", None)]
    assert read.entries[0].details == (Detail("kittel", frequency=3),)
    assert sum(read.left_out.values()) == 3


def test_prolog_is_read_from_its_words_alone_or_from_its_folder(load, shown, tmp_path):
    groups = "{kettle|boiler}; {will-o'-the-wisp|boiler}; {hot}; {cold}"
    for name, content in PROLOG.items():
        (tmp_path / name).write_text(content)

    whole = formats.read(tmp_path)

    assert shown(formats.read(tmp_path / "wn_s.pl")) == groups
    assert (
        shown(whole) == f"{groups}; hot antonym cold; kettle|boiler broader will-o'-the-wisp|boiler"
    )
    assert whole.entries[0].note == "a pot, for water"
    assert whole.entries[0].details == (Detail("kettle", frequency=4), Detail("boiler", sense=2))
    assert all(entry.cased and entry.strengths for entry in whole.entries)
    with pytest.raises(FormatError, match=r"The words are in wn_s\.pl"):
        formats.read(tmp_path / "wn_hyp.pl")


def test_a_tbx_concept_is_a_group_in_one_language(load, shown):
    with pytest.raises(FormatError, match="Choose en or fr"):
        load("terms.xml", TBX2)

    read = load("terms.xml", TBX2, language="en")

    assert shown(read) == "{kettle|boiler}; {pot}; kettle|boiler broader pot"
    assert (read.entries[0].pos, read.entries[0].note) == ("noun", "For water.")
    assert read.entries[0].details == (Detail("boiler", ("deprecated",)),)
    assert read.left_out == {"terms in other languages": 1}


def test_tbx_3_may_have_its_categories_as_tags(load):
    [entry] = load("terms.tbx", TBX3).entries

    assert (entry.terms, entry.pos) == (("mend", "fix"), "verb")


def test_each_sense_in_wiktionary_has_its_own_list(load, shown):
    content = "".join(f"{json.dumps(word)}\n" for word in WORDS)

    english, french = (load("kaikki.jsonl", content, language=code) for code in ("en", "fr"))

    assert shown(english) == "big: large; big: grown; big antonym small"
    assert (english.entries[1].pos, english.entries[1].note) == ("adjective", "Adult.")
    assert set(english.entries[1].details) == {
        Detail("grown", ("US",)),
        Detail("big", ("informal",), 2),
    }
    assert english.left_out["words in other languages"] == 1
    assert french.entries[0].details == (Detail("gros", sense=2),)


def test_wiktionary_may_be_larger_than_other_files(load, monkeypatch):
    line = f"{json.dumps(WORDS[1])}\n"
    monkeypatch.setattr(limits, "FILE_BYTES", len(line))

    assert load("kaikki.jsonl", line * 2).format == "wiktionary"
