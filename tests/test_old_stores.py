"""A store written by any version opens whole in this one. Never write these files again."""

import gzip
import json
from io import BytesIO
from pathlib import Path

import pytest
from sample_store import answers

from nearword import Store, migrations

FOLDER = Path(__file__).with_name("stores")


def opened(name, tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((FOLDER / f"{name}.db.gz").read_bytes()))
    with Store.open(path) as store:
        yield store, json.loads((FOLDER / f"{name}.json").read_text())


@pytest.fixture(params=migrations.REVISIONS)
def old(request, tmp_path):
    yield from opened(request.param, tmp_path)


@pytest.fixture
def renamed(tmp_path):
    """Of format 0001, with names that were swapped or used again, and each revision's state."""
    yield from opened("0001-renames", tmp_path)


def as_then(found, expected):
    """What is found, less the fields that results have gained since."""
    if isinstance(expected, dict):
        return {name: as_then(found[name], value) for name, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_then, found, expected))
    return found


def state(store):
    pairs = store.sql("SELECT term, synonym FROM synonyms")
    return {"terms": store.terms(), "synonyms": sorted(map(list, pairs))}


def test_it_gives_the_answers_that_it_gave_then(old):
    store, expected = old
    found = answers(store)

    for ranking in (*found["neighbors"].values(), *expected["neighbors"].values()):
        ranking.sort(key=lambda each: (-each["similarity"], each["term"]))  # Ties may fall anew.
    assert as_then(found, expected) == expected
    assert store.verify() == []


def test_its_journal_still_reverses_every_revision(old):
    store, _ = old

    for revision in store.history():
        if not (revision.undone or revision.undoes):
            store.undo(revision.revision)
            assert store.verify() == []

    assert (store.terms(), store.sources(), store.suppressions()) == ([], [], [])


def test_old_renames_can_be_undone_one_by_one(renamed):
    store, recorded = renamed

    for revision, expected in reversed(list(enumerate(recorded["states"]))):
        assert state(store) == expected, revision
        assert store.verify() == []
        if revision:
            store.undo(revision)


def test_old_renames_and_removals_hold_against_the_file(renamed):
    store, recorded = renamed

    store.import_file(BytesIO(recorded["file"].encode()), "solr", source="words")

    assert state(store) == recorded["states"][-1]
    assert store.weighting == "cliques" and store.verify() == []
