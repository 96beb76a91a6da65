import shutil
from contextlib import suppress
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nearword import Store, formats
from nearword.engine.update.corrections import Corrections
from nearword.engine.update.removals import apply_corrections
from nearword.models.errors import NearwordError
from nearword.models.files import Dictionary
from nearword.store.repository.entries import all_corrected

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


@pytest.mark.parametrize("name", ["out.csv", "out.dat"])
@settings(max_examples=25, deadline=None)
@given(changes=st.lists(edits, max_size=8))
def test_an_export_equals_that_of_all_entries_corrected_together(tmp_path_factory, name, changes):
    folder = tmp_path_factory.mktemp("export")
    (folder / "a.dat").write_text(THESAURUS + "large|1\n(adj)|big|été|grown up\n", "utf-8")
    formats.write(formats.read(folder / "a.dat"), folder / "a.jsonl", "jsonl")
    with Store.create(folder / "a.db", 16, 2) as store:
        store.import_file(folder / "a.jsonl")
        for change in changes:
            apply(store, *change)

        store.export_file(folder / name)

        with store._database.reading() as lexicon:
            entries = all_corrected(lexicon.db)
            standing = apply_corrections(entries, Corrections(lexicon).on().values())
    formats.write(Dictionary(standing), folder / f"whole-{name}", formats.export_format(name))
    assert (folder / name).read_bytes() == (folder / f"whole-{name}").read_bytes()
