"""A store written by any version opens whole in this one. Never write these files again."""

import gzip
import json
from pathlib import Path

import pytest
from sample_store import answers

from nearword import Store, migrations

FOLDER = Path(__file__).with_name("stores")


@pytest.fixture(params=migrations.REVISIONS)
def old(request, tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress((FOLDER / f"{request.param}.db.gz").read_bytes()))
    with Store.open(path) as store:
        yield store, json.loads((FOLDER / f"{request.param}.json").read_text())


def test_it_gives_the_answers_that_it_gave_then(old):
    store, expected = old

    assert answers(store) == expected
    assert store.verify() == []


def test_its_journal_still_reverses_every_revision(old):
    store, _ = old

    for revision in store.history():
        if not (revision.undone or revision.undoes):
            store.undo(revision.revision)
            assert store.verify() == []

    assert (store.terms(), store.sources(), store.suppressions()) == ([], [], [])
