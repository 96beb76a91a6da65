"""Renaming, merging or removing a term reaches all its pairs, and no more of its partners."""

import json
import random
from contextlib import nullcontext, suppress
from io import BytesIO

import pytest

from nearword import ConflictError, InputError
from nearword.store.queries.lexicon import Lexicon

WORDS = ["ab", "Ab", "AB", "cd", "Cd", "Ef", "EF", *"ghijklmn"]


def bring(store, entries, source):
    lines = "\n".join(map(json.dumps, entries)).encode()
    return store.import_file(BytesIO(lines), "jsonl", source=source)


@pytest.mark.parametrize(
    "edit", [("rename_term", "hub", "nave"), ("merge_terms", "hub", "axle"), ("remove_term", "hub")]
)
def test_the_other_entries_of_a_terms_partners_are_not_read(store, monkeypatch, edit):
    own = [["hub", "Turkey"], ["hub", "spoke"], ["axle", "pin"]]
    others = [[term, f"word {n}"] for term in ("Turkey", "turkey", "spoke") for n in range(5)]
    bring(store, [{"kind": "group", "terms": g, "cased": True} for g in own + others], "words")
    read, entries = set(), Lexicon.entries
    monkeypatch.setattr(Lexicon, "entries", lambda me, ids: read.update(ids) or entries(me, ids))

    getattr(store, edit[0])(*edit[1:])

    assert 2 <= len(read) <= len(own)
    assert store.verify() == []
    if edit[2:]:
        assert store.similarity(edit[2], "Turkey") > 0 == store.similarity(edit[2], "turkey")


def any_entry(chance):
    kind = chance.choice(["group", "list", "rule", "related", "antonym", "association"])
    words = chance.sample(WORDS, chance.randint(2, 4))
    entry = {"kind": kind, "terms": words, "cased": chance.random() < 0.7}
    if kind != "group":
        entry |= {"terms": words[:1], "targets": words[1:]}
    if kind == "related":
        entry["relation"] = chance.choice(["broader", "similar"])
    if chance.random() < 0.4:
        entry["strengths"] = [chance.randint(1, 2000) for _ in words]
    if kind != "association" and chance.random() < 0.4:
        entry["details"] = [{"term": chance.choice(words), "frequency": 3, "forms": ["gs"]}]
    return entry | {"pos": chance.choice(["noun", "verb"])}


@pytest.mark.parametrize("seed", [0, 1, 11, 59])
def test_any_such_edits_among_entries_of_every_kind_equal_a_fresh_build(store, seed):
    chance = random.Random(seed)
    renames = store.rename_term, store.merge_terms
    steps = (
        lambda: bring(store, [any_entry(chance) for _ in range(7)], chance.choice("pq")),
        lambda: store.add_synonym(*chance.sample(WORDS, 2)),
        lambda: store.remove_link(*chance.sample(WORDS, 2)),
        lambda: store.remove_term(chance.choice(WORDS)),
        lambda: store.rename_term(chance.choice(WORDS), chance.choice(["new", "New", "newer"])),
        lambda: chance.choice(renames)(*chance.sample([*WORDS, "new"], 2)),
    )
    for _ in range(8):
        revisions = []
        for at in range(8):
            before, count = store.info().revision, chance.choice([1, 1, 3])
            with store.batch() if count > 1 else nullcontext():
                for step in chance.choices(steps, k=count) if at else steps[:1]:
                    with suppress(ConflictError, InputError, LookupError):
                        step()
            revisions += {store.info().revision} - {before}
            assert store.verify() == []
        for revision in reversed(revisions):
            store.undo(revision)
        assert store.verify() == store.terms() == []


def test_a_diff_follows_the_mentions_that_pass_to_a_new_usual_term(store):
    groups = [{"kind": "group", "terms": g.split(), "cased": True} for g in ("AB g", "Ab h")]
    bring(store, [*groups, {"kind": "group", "terms": ["ab", "m"]}], "p")

    report = bring(store, [{"kind": "group", "terms": ["Ab", "i"], "cased": True}], "q")

    diff = store.diff(report.revision - 1)
    assert [(pair.a, pair.b) for pair in diff.added] == [("Ab", "i"), ("Ab", "m")]
    assert [(pair.a, pair.b) for pair in diff.removed] == [("AB", "m")]
