"""Orthographic and blended neighbours of the dictionary's terms, with and without an index."""

import json

import pytest
from test_spell import damage

from nearword import InputError, NotFoundError, UnknownTermError

each_architecture = pytest.mark.parametrize("architecture", ["real", "complex", "binary"])


@pytest.fixture
def words(store):
    store.add_clique(["whale", "leviathan"])
    store.add_clique(["while", "awhile"])
    store.add_clique(["кит", "кот", "Moby Dick"])
    return store


def terms(found):
    return [each.term for each in found]


@each_architecture
def test_any_string_has_neighbours_and_is_not_its_own(words, architecture):
    assert terms(words.orthographic_neighbors("wahle", 1, architecture)) == ["whale"]
    assert terms(words.orthographic_neighbors("кти", 1, architecture)) == ["кит"]
    assert "whale" not in terms(words.orthographic_neighbors("Whale", 9, architecture))


@each_architecture
def test_an_index_gives_the_same_answers_and_follows_edits(words, architecture):
    before = words.orthographic_neighbors("wahle", 3, architecture)
    revisions = len(words.history())

    words.build_index(architecture)

    after = words.orthographic_neighbors("wahle", 3, architecture)
    assert terms(after) == terms(before)
    assert after[0].similarity == pytest.approx(before[0].similarity, abs=0.005)
    assert len(words.history()) == revisions
    words.add_synonym("whale", "wahles")
    words.remove_term("whale")
    assert terms(words.orthographic_neighbors("wahle", 1, architecture)) == ["wahles"]
    assert [(each.architecture, each.terms) for each in words.indexes()] == [(architecture, 7)]
    assert words.verify() == []


def test_a_store_has_no_index_until_asked_or_once_it_is_dropped(words):
    words.orthographic_neighbors("wahle")
    assert words.indexes() == []
    steps = []
    words.build_index("binary", lambda stage, done, total: steps.append((done, total)))
    words.drop_index("binary")

    assert steps[-1] == (7, 7)
    assert words.sql("SELECT count(*) FROM nw_orthographic_vectors") == [(0,)]
    with pytest.raises(NotFoundError, match="no binary index"):
        words.drop_index("binary")


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM nw_orthographic_vectors WHERE term_id = 2",
        "UPDATE nw_orthographic_vectors SET vector = zeroblob(500) WHERE term_id = 2",
        "UPDATE nw_orthographic_vectors SET vector = 'x'",
        "INSERT INTO nw_orthographic_vectors VALUES ('complex', 99, zeroblob(500))",
    ],
)
def test_verify_finds_a_damaged_vector_and_rebuild_mends_it(words, harm):
    words.build_index("complex")
    damage(words, harm)

    assert words.verify()
    words.rebuild()
    assert words.verify() == []


def test_the_shortlist_finds_the_papers_neighbours_among_all_of_english(english):
    assert terms(english.orthographic_neighbors("wahle", 1, "binary")) == ["whale"]
    assert "Dominican" in terms(english.orthographic_neighbors("dominic", 5))


@each_architecture
def test_edge_weight_makes_an_outer_letter_count_for_more(store, architecture):
    def similarity(prime):
        return store.orthographic_similarity(prime, "plant", architecture, edge_weight=1.25)

    assert max(similarity("slant"), similarity("plank")) < similarity("plont")


def test_a_vector_gives_the_similarity(store):
    a, b = store.orthographic_vector("whale"), store.orthographic_vector("While")

    assert a @ b == pytest.approx(store.orthographic_similarity("whale", "while"), abs=1e-5)


@each_architecture
def test_the_weight_moves_a_blend_from_spelling_to_meaning(words, architecture):
    assert terms(words.blended_neighbors("whale", 1, architecture, 0.1))[0] in ("while", "awhile")
    assert terms(words.blended_neighbors("whale", 1, architecture, 0.9)) == ["leviathan"]


def test_an_empty_store_has_no_neighbours(store):
    assert store.orthographic_neighbors("word") == []
    store.build_index("real")
    assert store.orthographic_neighbors("word") == []


def test_a_blend_needs_a_known_term(words):
    with pytest.raises(UnknownTermError, match="whale"):
        words.blended_neighbors("wahle")


@pytest.mark.parametrize(
    ("method", "bad"),
    [
        ("orthographic_neighbors", {"architecture": "quaternion"}),
        ("orthographic_neighbors", {"spacing": "odd"}),
        ("orthographic_neighbors", {"edge_weight": float("nan")}),
        ("blended_neighbors", {"weight": 1.5}),
        ("blended_neighbors", {"meaning": "life"}),
    ],
)
def test_a_bad_option_is_named(words, method, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        getattr(words, method)("whale", **bad)


def test_python_sql_and_the_commands_agree(words, nearword):
    def printed(*arguments):
        return json.loads(nearword("--db", words.path, "--json", *arguments).stdout)

    similarity = words.orthographic_similarity("wahle", "whale", "binary")

    assert printed("build-index", "binary")["indexes"][0]["bytes"] == 7 * 4000
    assert printed("orthographic-neighbors", "wahle", "-k", 1, "--architecture", "binary") == [
        {"term": "whale", "similarity": similarity, "offensive": False}
    ]
    assert printed("blended-neighbors", "whale", "--weight", 1)[0]["term"] == "leviathan"
    assert words.sql(
        "SELECT similarity, orthographic_similarity('wahle', term, 'binary')"
        " FROM orthographic_neighbors('wahle', 1, 'binary')"
    ) == [(similarity, similarity)]


def test_lists_of_like_words_offer_no_offensive_term_unless_asked(store):
    store.add_synonym("wharf", "quay")
    store.add_synonym("whale", "wharl", labels=["ethnic slur"])

    for find in (store.spell, store.orthographic_neighbors, store.blended_neighbors):
        assert {"whale", "wharl"}.isdisjoint(terms(find("wharf")))
        assert "wharl" in [each.term for each in find("wharf", offensive=True) if each.offensive]
    assert store.spell("wharl")[0].term == "wharl"
