"""Edits, batches and history, as a user meets them."""

import threading
from datetime import UTC, date, datetime

import numpy as np
import pytest
from contents import synonyms, vectors

from nearword import ConflictError, InputError, NotFoundError, Store, UnknownTermError


def test_removing_a_pair_from_a_group_keeps_its_other_pairs(example):
    example.remove_synonym("large", "huge")

    assert example.cliques("huge") == [("big", "huge")]
    assert example.cliques("large") == [("big", "large")]


def test_a_term_stays_with_its_spelling_until_it_is_removed(store):
    store.add_synonym("Paris", "Lutetia")

    store.remove_synonym("paris", "lutetia")
    assert store.cliques("paris") == [("Paris",)]

    assert store.remove_term("PARIS").terms_removed == ("Paris",)
    assert store.terms() == ["Lutetia"]


def test_an_antonym_overrides_a_link_and_bars_a_new_one(example):
    example.add_antonym("big", "grown")
    with pytest.raises(ConflictError, match="antonyms"):
        example.add_clique(["big", "grown", "ripe"])
    assert "ripe" not in example

    example.remove_antonym("big", "grown")
    assert ("big", "grown") in synonyms(example)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda store: store.add_synonym("big", "BIG "), "same term"),
        (lambda store: store.add_clique("big"), "at least two"),
        (lambda store: store.add_synonym("a", "b\0"), "unprintable"),
        (lambda store: store.add_synonym("a", "b", pos="nown"), "noun, verb"),
        (lambda store: store.add_synonym("a", "b", notes="x"), "labels, note, pos or reason"),
        (lambda store: store.add_synonym("a", "b", note="\udcff"), "not valid Unicode"),
        (lambda store: store.add_related("a", "b", "wider"), "broader"),
    ],
)
def test_a_bad_edit_names_its_fault_and_changes_nothing(example, edit, message):
    before = example.info()
    with pytest.raises(InputError, match=message):
        edit(example)
    assert example.info() == before


def test_an_entry_keeps_its_remarks_and_can_be_corrected(store):
    store.add_synonym("car", "atuo", pos="noun", labels=["informal"], note="a vehicle")
    (entry,) = store.entries("car")

    store.edit_entry(entry.id, terms=["car", "auto"], note=None)

    (new,) = store.entries("car")
    assert (new.id, new.terms, new.source) == (entry.id, ("car", "auto"), "user")
    assert (new.pos, new.labels, new.note) == ("noun", ("informal",), None)


def test_correcting_a_group_carries_over_to_its_relations(english):
    group = next(e for e in english.entries("pooch") if e.kind == "group")

    with english.batch(dry_run=True):
        english.edit_entry(group.id, terms=[*group.terms, "doggo"])
        broader = english.neighbors("doggo", relation="broader")

    assert "dog" in [found.term for found in broader]


def test_a_batch_is_one_revision_and_sees_its_own_edits(store):
    with store.batch() as batch:
        store.add_synonym("a", "b")
        assert [found.term for found in store.neighbors("a")] == ["b"]
        assert store.sql("SELECT count(*) FROM terms") == [(2,)]
        store.add_clique(["a", "b", "c"])

    assert (batch.change.revision, len(store.history())) == (1, 1)
    assert batch.change.cliques_added == (("a", "b", "c"),)
    assert batch.change.cliques_removed == ()


def test_a_batch_that_raises_keeps_nothing(example):
    before = vectors(example), example.neighbors("big")

    with pytest.raises(KeyError), example.batch():
        example.add_synonym("big", "vast")
        example.neighbors("vast")
        raise KeyError

    assert (vectors(example), example.neighbors("big")) == before


def test_other_threads_neither_see_nor_join_a_batch(example):
    seen = []
    writer = threading.Thread(target=lambda: seen.append(example.add_synonym("x", "y").revision))
    reader = threading.Thread(target=lambda: seen.append("vast" in example))

    with example.batch() as batch:
        example.add_synonym("big", "vast")
        assert "vast" in example
        writer.start()
        reader.start()
        reader.join()
    writer.join()

    assert seen == [False, batch.change.revision + 1]


def test_undo_restores_the_vectors_bit_for_bit_and_can_be_undone(example):
    before = vectors(example)
    example.remove_term("big")
    without = vectors(example)

    undo = example.undo()
    assert vectors(example) == before

    example.undo(undo.revision)
    assert vectors(example) == without
    assert [(r.undoes, r.undone) for r in example.history(3)] == [
        (7, False),
        (6, True),
        (None, False),
    ]


def test_undo_refuses_while_a_later_revision_stands_on_it(store):
    added = store.add_synonym("a", "b").revision
    removed = store.remove_term("a").revision
    store.add_synonym("x", "y")

    with pytest.raises(ConflictError, match=f"Undo {removed} first"):
        store.undo(added)
    store.undo(removed)
    store.undo(added)

    assert store.terms() == ["x", "y"]
    with pytest.raises(ConflictError, match="already undone"):
        store.undo(added)


def test_a_bare_undo_steps_back_and_spares_the_first_import(store, load):
    load("a, b")
    store.add_synonym("b", "c")
    load("d, e", "more.txt")

    store.undo()
    store.undo()

    with pytest.raises(NotFoundError, match="first import"):
        store.undo()
    assert store.terms() == ["a", "b"]


def test_term_ids_survive_rebuild_and_are_never_reused(example):
    last = example.lookup("little").id
    example.remove_term("little")
    example.add_synonym("small", "tiny")
    ids = example.sql("SELECT id, term FROM terms")

    example.rebuild()

    assert example.sql("SELECT id, term FROM terms") == ids
    assert example.lookup("tiny").id > last


def test_a_preview_shows_cliques_and_neighbours_and_changes_nothing(example):
    before = example.info()

    change, (drift,) = example.preview(lambda: example.add_synonym("big", "adult"), ["large"])

    assert (change.revision, change.cliques_added) == (None, (("adult", "big", "grown"),))
    adult = next(shift for shift in drift.shifts if shift.term == "adult")
    assert (adult.before, adult.after) == (None, pytest.approx(0.3084, abs=1e-4))
    assert example.info() == before


def test_drift_compares_revisions_or_times_while_another_writer_works(example):
    then = datetime.now(UTC)
    example.remove_term("huge")

    with Store.open(example.path) as other, other.batch():
        other.add_synonym("big", "vast")
        by_time = example.drift("large", then)

    assert by_time == example.drift("large", 5, 6) == example.drift("large", then.isoformat(), "6")
    assert [(s.term, s.before) for s in by_time.shifts if s.after is None] == [("huge", 1.0)]
    assert example.drift("huge", date(2001, 1, 1), 5).shifts[0].term == "large"
    with pytest.raises(UnknownTermError):
        example.drift("nope")


def test_a_batch_that_comes_to_nothing_does_not_block_undo(store):
    store.add_synonym("a", "b")
    store.add_synonym("b", "c")
    with store.batch():
        store.add_synonym("a", "c")
        store.neighbors("a")
        store.remove_synonym("a", "c")

    store.undo()
    store.undo()

    assert store.terms() == ["a", "b"]


def test_an_inner_batch_that_raises_spoils_the_outer_one(store):
    with pytest.raises(ConflictError, match="none of it is kept"), store.batch():
        store.add_synonym("a", "b")
        with pytest.raises(KeyError), store.batch():
            store.add_synonym("c", "d")
            raise KeyError

    assert store.terms() == []


def test_a_correction_cannot_pair_a_term_with_itself(store):
    store.add_related("oak", "tree")

    with pytest.raises(InputError, match="with itself"):
        store.edit_entry(1, targets=["Oak"])


def test_numpy_integers_are_ids_and_revisions(example):
    assert example.remove_entry(np.int64(2)).revision == 6
    assert example.drift("big", np.int64(5)).start == 5
    assert example.undo(np.int64(6)).revision == 7


def test_a_preview_covers_edits_that_a_query_has_already_derived(example):
    _, (drift,) = example.preview(lambda: (example.remove_term("huge"), example.terms()), "large")

    assert [shift.term for shift in drift.shifts if shift.after is None] == ["huge"]
