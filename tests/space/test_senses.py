"""Senses follow the dictionary where it states them, and no list offers an offensive term."""

from io import BytesIO

import pytest

from nearword import InputError
from nearword.interfaces.drawing import svg

STATED = """UTF-8
seal|3
(noun)|pinniped|sea calf
(verb)|close|shut
(noun)|stamp|signet|close
"""
MIXED = """UTF-8
bard|1
(noun)|poet|minstrel|skald|lard|bacon|beam
poet|1
(noun)|minstrel|skald|rhymer
lard|1
(noun)|bacon|fat
beam|1
(noun)|rafter|joist
"""


def thesaurus(store, text):
    store.import_file(BytesIO(text.encode()), "mythes")
    return store


def terms(senses):
    return [set(sense.terms) for sense in senses]


@pytest.mark.parametrize(
    ("word", "term", "pos"),
    [("cat", "feline", "noun"), ("water", "H2O", "noun"), ("bank", "riverbank", "noun")],
)
def test_the_usual_sense_comes_first(english, word, term, pos):
    senses = english.senses(word)

    assert term in senses[0].terms and senses[0].pos == pos
    assert [sense.number for sense in senses] == list(range(1, len(senses) + 1))
    assert len({sense.name for sense in senses}) == len(senses)
    assert english.map(word).senses == tuple(senses)


def test_kinds_of_one_thing_are_one_sense(english):
    assert any({"blood bank", "eye bank"} <= own for own in terms(english.senses("bank")))


def test_a_cohort_keeps_to_the_sense_of_an_ambiguous_member(english):
    (tilting,) = (sense for sense in english.senses("bank") if sense.terms == ("tip",))

    assert "gratuity" not in tilting.cohort


def test_stated_senses_may_share_a_term_and_a_threshold_asks_for_clusters(store):
    thesaurus(store, STATED)

    found = {(sense.pos, *sorted(sense.terms)) for sense in store.senses("seal")}

    assert found == {
        ("noun", "pinniped", "sea calf"),
        ("verb", "close", "shut"),
        ("noun", "close", "signet", "stamp"),
    }
    assert not any(sense.stated for sense in store.senses("seal", threshold=0.1))


def test_an_added_synonym_joins_the_sense_that_it_is_close_to_or_makes_its_own(store):
    thesaurus(store, STATED)
    store.add_clique(["seal", "stamp", "signet", "cachet"])
    store.add_synonym("seal", "commando")
    store.remove_synonym("seal", "sea calf")

    found = terms(store.senses("seal"))

    assert {"stamp", "signet", "close", "cachet"} in found
    assert {"pinniped"} in found and found[-1] == {"commando"}


def test_a_headwords_one_list_is_clustered_and_subtraction_keeps_the_rest(store):
    poets, fats, beams = thesaurus(store, MIXED).senses("bard")

    assert terms([poets, fats, beams]) == [
        {"poet", "minstrel", "skald"},
        {"lard", "bacon"},
        {"beam"},
    ]
    assert (poets.name, poets.pos, poets.stated) == ("poet", "noun", False)
    for without in ("bacon", "fat", fats.name, fats.terms):
        assert store.senses("bard", without=without) == [poets, beams]
    with pytest.raises(InputError, match="Nothing is left"):
        store.senses("bard", without="bard")


def test_subtracting_any_sense_leaves_the_others_as_they_were(english):
    senses = english.senses("table")

    for sense in senses:
        others = [other for other in senses if other != sense]
        assert english.senses("table", without=sense.name) == others
    assert english.senses("table", without=senses[1].terms) == [senses[0], *senses[2:]]
    left = english.map("table", without=senses[0].name)
    assert 'data-sense="2"' in svg(left) and 'data-sense="1"' not in svg(left)


def test_ties_go_to_the_commoner_word(store):
    details = '[{"term": "pear", "frequency": 9}, {"term": "fig", "frequency": 2}]'
    entry = f'{{"kind": "group", "terms": ["fruit", "date", "fig", "pear"], "details": {details}}}'
    store.import_file(BytesIO(entry.encode()), "jsonl")

    assert [each.term for each in store.neighbors("fruit", 2)] == ["pear", "fig"]
    assert store.neighbors_many(["fruit"], 2).term.tolist() == ["pear", "fig"]
    assert store.senses("fruit")[0].terms == ("pear", "fig", "date")


@pytest.mark.parametrize("method", ["exact", "vectors"])
def test_no_list_or_picture_offers_an_offensive_term_unless_asked(english, method):
    def shown(**options):
        senses = english.senses("black", method, **options)
        regions = english.map("black", 300, method, **options).regions
        labels = [label for region in regions for label in region.labels]
        marks = [english.neighbors("black", 2000, method, **options), labels]
        return [{each.term: each.offensive for each in found} for found in marks] + [
            {t: t in s.offensive_terms for s in senses for t in s.terms + s.cohort}
        ]

    for default, asked in zip(shown(), shown(offensive=True), strict=True):
        assert "negro" not in default and not any(default.values())
        assert any(asked.values()) and asked.get("negro", True)


def test_hidden_terms_leave_room_for_others_and_can_still_be_asked_about(english):
    assert len(english.neighbors("Jew", 20)) == 20
    assert english.neighbors("asshole") and english.senses("asshole")


def test_plain_lists_hide_offensive_terms_too(store, nearword):
    thesaurus(store, "UTF-8\nman|1\n(noun)|fellow|chap\n")
    store.add_clique(["man", "fellow", "slur"], labels=["offensive"])
    store.add_clique(["slur", "far"], labels=["offensive"])

    def lists(**options):
        return [
            store.terms(**options),
            [match.term for match in store.complete_term("s", **options)],
            store.neighborhood("man", **options),
            sum(store.cliques("man", **options), ()),
            store.separation("chap", "far", **options).path,
            [share.term for share in store.explain("man", "fellow", **options).shared],
        ]

    assert not any("slur" in each for each in lists())
    assert all("slur" in each for each in lists(offensive=True))
    found = store.explain("man", "fellow")
    assert sum(s.contribution for s in found.shared) + found.hidden == pytest.approx(
        found.similarity
    )
    assert "slur (offensive)" in nearword("--db", store.path, "terms", "--offensive").stdout
