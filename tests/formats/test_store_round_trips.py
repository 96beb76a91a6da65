import shutil
from contextlib import suppress
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nearword import Store, formats
from nearword.models.errors import NearwordError

WORDS = ["big", "Large", "grown up", "été", "1,000", "=x", "f(x)"]
THESAURUS = "UTF-8\nbig|1\n(adj)|Large|grown up|été (antonym)|1,000 (generic term)\n"
EDITS = ["add_synonym", "add_related", "add_antonym", "remove_link", "rename_term"]
edits = st.tuples(st.sampled_from([*EDITS, "add_clique", "remove_term"]), st.permutations(WORDS))
numbers = count()


def apply(store, name, words):
    arguments = {"add_clique": [words[:4]], "remove_term": words[:1]}.get(name, words[:2])
    with suppress(NearwordError):  # Such as removing a link that isn't there.
        getattr(store, name)(*arguments)


def synonyms(store):
    rows = store.sql("SELECT term, other FROM links WHERE relation = 'synonym'")
    return {"/".join(sorted((a.lower(), b.lower()))) for a, b in rows}


@settings(max_examples=25)
@given(st.lists(edits, max_size=8))
def test_importing_the_export_of_an_edited_store_adds_no_synonym_pair(
    blank, tmp_path, pairs, drawn
):
    folder = tmp_path / str(next(numbers))
    folder.mkdir()
    (folder / "th.dat").write_text(THESAURUS, "utf-8")
    with Store.open(shutil.copy(blank, folder / "a.db")) as store:
        store.import_file(folder / "th.dat")
        store.add_synonym("tiny", "wee")
        for name, words in drawn:
            apply(store, name, words)
        before = synonyms(store)

        for name in ("out.dat", "out.txt", "out.csv", "out.xml"):
            store.export_file(folder / name)
            found = pairs(formats.read(folder / name))
            assert found <= before if name == "out.dat" else found == before

        store.export_file(folder / "out.jsonl")
        with Store.open(shutil.copy(blank, folder / "b.db")) as copy:
            copy.import_file(folder / "out.jsonl")
            assert synonyms(copy) == before
            assert copy.terms() == store.terms()
            assert all(np.array_equal(copy.vector(t), store.vector(t)) for t in store.terms())


def test_symbols_are_terms_with_finite_vectors(store, tmp_path):
    (tmp_path / "s.txt").write_text("🚲, bicycle\n&, and\n", "utf-8")

    store.import_file(tmp_path / "s.txt")

    assert sorted(store.terms()) == ["&", "and", "bicycle", "🚲"]
    assert all(np.isfinite(store.vector(term)).all() for term in store.terms())


def test_a_bad_file_imports_nothing(store, tmp_path):
    (tmp_path / "th.dat").write_text("UTF-8\ncalm|1\n|quiet\nloud|noisy|rowdy\nbig|1\n|large\n")

    with pytest.raises(NearwordError, match="line 4"):
        store.import_file(tmp_path / "th.dat")

    assert store.terms() == []


def test_a_term_is_found_with_and_without_its_optional_words(store, tmp_path):
    (tmp_path / "de.txt").write_text("(sich) sputen;eilen\n")

    store.import_file(tmp_path / "de.txt")

    for asked in ("sputen", "sich sputen"):
        assert [neighbor.term for neighbor in store.neighbors(asked)] == ["eilen"]


def test_gensim_agrees_with_the_vectors_method(example, tmp_path):
    keyed = pytest.importorskip("gensim.models").KeyedVectors
    example.export_file(tmp_path / "out.vec")

    loaded = keyed.load_word2vec_format(str(tmp_path / "out.vec"))

    for other in ("large", "adult", "small"):
        expected = example.similarity("big", other, method="vectors")
        assert loaded.similarity("big", other) == pytest.approx(expected, abs=1e-4)


def test_associations_and_the_weighting_travel_in_json_lines_alone(store, tmp_path):
    (tmp_path / "moby.aur").write_text("big,whale,Texas\n")
    store.import_file(tmp_path / "moby.aur")
    store.add_synonym("big", "large")
    store.set_weighting("cliques")

    for name in ("out.dat", "out.txt", "out.csv", "out.xml"):
        assert store.export_file(tmp_path / name).left_out == {"association entries": 1}
        assert "whale" not in (tmp_path / name).read_text("utf-8")
    store.export_file(tmp_path / "out.jsonl")
    Store.create_from(tmp_path / "copy.db", tmp_path / "out.jsonl")

    with Store.open(tmp_path / "copy.db") as copy:
        assert copy.weighting == "cliques"
        assert copy.entries("big") == store.entries("big")


@pytest.mark.parametrize("name", ["out.txt", "out.csv", "out.xlsx", "out.xml", "out.dat"])
def test_every_spelling_comes_back(store, tmp_path, name):
    (tmp_path / "in.txt").write_text("us, US, United States\nMarch, march => third month\n")
    store.import_file(tmp_path / "in.txt")

    store.export_file(tmp_path / name)

    entries = formats.read(tmp_path / name).entries
    found = {term for entry in entries for term in entry.terms + entry.targets}
    assert found == {"us", "US", "United States", "March", "march", "third month"}
