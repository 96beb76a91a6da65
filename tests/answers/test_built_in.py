from importlib.resources import files

import pytest

from nearword import Store, formats
from nearword.models.entries import Suppression, make_entry
from nearword.models.files import Dictionary


def test_the_package_file_is_small_credited_and_without_definitions(english):
    data = files(formats) / "data"

    assert len((data / "english.zip").read_bytes()) < 9_000_000
    assert english.path.stat().st_size < 350_000_000
    assert "Grady Ward" in (data / "README.md").read_text()
    assert "Princeton University" in (data / "LICENSE.wordnet").read_text()
    assert "Attribution 4.0" in (data / "LICENSE.oewn").read_text()
    entries = english.entries("mouse")
    assert not any(entry.note for entry in entries) and all(entry.strengths for entry in entries)
    assert any(detail.forms == ("mice",) for entry in entries for detail in entry.details)


def dictionary(*groups, **extras):
    entries = [
        make_entry("group", group, strengths=extras.get("each", ()) * len(group))
        for group in groups
    ]
    return Dictionary(entries, language="en", format="wordnet")


@pytest.fixture
def old(store, monkeypatch):
    """A small store as version 0.1 built it, and a small dictionary in place of today's."""
    new = (["big", "large", "vast"], ["sofa", "couch"], ["cab", "taxi", "hack"], ["app", "applet"])
    monkeypatch.setattr(formats, "english", lambda: dictionary(*new, each=(900,)))
    store.set_weighting("cliques")
    groups = ["big", "large"], ["sofa", "couch"], ["cab", "taxi"]
    store._bring(dictionary(*groups), None, "wordnet", lambda *_: None)
    return store


def synonyms(store, word):
    return {each.term for each in store.synonyms(word)}


def test_an_old_store_moves_in_one_revision_that_keeps_every_edit(old):
    old.add_synonym("big", "chonky")
    old.remove_link("big", "large")
    old.rename_term("couch", "settee")
    before = old.info().revision

    with Store.english(old.path) as moved, Store.english(old.path) as again:
        assert (
            moved.info().revision == again.info().revision == before + 1
            and moved.weighting == "usage"
        )
        assert synonyms(moved, "big") == {"chonky", "vast"}
        assert synonyms(moved, "sofa") == {"settee"} and "app" in moved
        assert not moved.verify()


def test_an_entry_removed_in_the_old_format_stays_removed(old):
    old._bring(dictionary(["cab"], ["taxi"]), None, "wordnet", lambda *_: None)
    with old._database.writing() as transaction:  # All that version 0.1 kept of the removal.
        for key in ("cab", "taxi"):
            transaction.draft.suppress(Suppression("entry", key, "0123456789abcdef"))
        transaction.record("remove", "remove entry")

    with Store.english(old.path) as moved:
        assert synonyms(moved, "cab") == {"hack"}


@pytest.mark.parametrize("choice", ["drop", "replace", "undo"])
def test_who_dropped_or_replaced_the_source_or_undid_the_move_keeps_their_choice(
    old, choice, tmp_path
):
    if choice == "drop":
        old.drop_source("wordnet")
    elif choice == "replace":
        (tmp_path / "data.noun").write_text("00000001 05 n 02 mouse 0 rodent 0 000 | small\n")
        old.import_file(tmp_path, source="wordnet")
    else:
        Store.english(old.path).close()
        old.undo()
    before = old.info().revision

    with Store.english(old.path) as store:
        assert store.info().revision == before and "app" not in store
