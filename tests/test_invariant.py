"""After any sequence of edits, a store equals a fresh build and the reference model."""

import json
import shutil
import struct
import tempfile
from copy import deepcopy
from itertools import combinations
from pathlib import Path

import pytest
import reference
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from nearword import ConflictError, NotFoundError, Store
from nearword.store.sqlite import vectors

SALT, DIMENSIONS, NONZEROS = "pepper", 48, 6
FAMILIES = ("synonym", "related", "antonym")

words = st.sampled_from("abcdefghi")
pairs = st.lists(words, min_size=2, max_size=2, unique=True)
groups = st.lists(words, min_size=2, max_size=5, unique=True)
edits = st.one_of(
    st.tuples(st.sampled_from(["add_synonym", "add_related", "add_antonym"]), pairs),
    st.tuples(st.just("add_synonym"), pairs),
    st.tuples(st.sampled_from(["add_clique", "add_clique", "remove_clique"]), groups),
    st.tuples(st.sampled_from([f"remove_{kind}" for kind in (*FAMILIES, "link")]), pairs),
    st.tuples(st.just("remove_term"), st.tuples(words)),
    st.tuples(st.just("rename_term"), pairs),
)


@st.composite
def entries(draw):
    """A source's entry, as a line of JSON Lines. Wordnets give strengths, and plain files don't."""
    kind = draw(st.sampled_from(["group", "group", "rule", "related", "antonym", "association"]))
    terms = draw(groups)
    split = len(terms) if kind == "group" else draw(st.integers(1, len(terms) - 1))
    entry = {"kind": kind, "terms": terms[:split], "targets": terms[split:]}
    if kind == "association" or (kind != "rule" and draw(st.booleans())):
        entry["strengths"] = [draw(st.integers(1, 2000)) for _ in terms]
    return entry


def stored(store):
    """Each term's profile and vector, as the file has them."""
    keys = dict(store.sql("SELECT id, key FROM terms"))
    profiles = {
        keys[id]: {keys[j]: n * w / 64 for j, n, _, w, *_ in struct.iter_unpack("<3i4b", cells)}
        for id, cells in store.sql("SELECT term_id, cells FROM nw_profiles")
    }
    return profiles, {
        keys[id]: v for id, v in store.sql("SELECT rowid, embedding FROM term_vectors")
    }


def take_in(model, entry, own=False):
    family = {"group": "synonym", "rule": "synonym"}.get(entry["kind"], entry["kind"])
    sides = entry["terms"], entry.get("targets", ()), entry.get("strengths", ())
    model.state(family, *sides, one_way=entry["kind"] == "rule", own=own)


def model_of_entries(store, before):
    """The model that the store's own entries and suppressions make."""
    model = reference.Model()
    for entry in store.sql("SELECT body, source_id = 1 FROM nw_entries WHERE body != 'null'"):
        take_in(model, json.loads(entry[0]), own=entry[1])
    model.usage = before.usage
    model.removed = {(kind, reference.pair(a, b)) for kind, a, b in store.suppressions()}
    gone = model.terms - set(store.terms())
    model.claims = [c._replace(own=c.own and not c.pair & gone) for c in model.claims]
    for term in gone:
        model.remove_term(term)
    return model


class Machine(RuleBasedStateMachine):
    blank = None  # The file that each run starts from.
    written = []  # noqa: RUF012  The ids of the vector rows written since the last check.

    @initialize(entries=st.lists(entries(), max_size=6, unique_by=str))
    def start(self, entries):
        self.folder = Path(tempfile.mkdtemp())
        self.store = Store.open(shutil.copy(self.blank, self.folder / "store.db"))
        self.model = reference.Model()
        self.past = []  # The model before each edit that a bare undo would reverse.
        if entries:
            (self.folder / "first.jsonl").write_text("\n".join(map(json.dumps, entries)))
            self.store.import_file(self.folder / "first.jsonl")
        for entry in entries:
            take_in(self.model, entry)
        self.check(deepcopy(self.model), None)

    def teardown(self):
        if hasattr(self, "store"):
            self.store.close()
            shutil.rmtree(self.folder)

    def apply(self, name, terms):
        """Make the edit in both, or see the store refuse what the model says it must."""
        model, (verb, kind) = self.model, name.split("_")
        call = getattr(self.store, name)
        arguments = [terms] if kind == "clique" else terms
        family = "synonym" if kind == "clique" else kind
        opposed = any(model.relation(a, b) == "antonym" for a, b in combinations(terms, 2))
        if verb != "add" and not model.terms.issuperset(terms[:1] if verb == "rename" else terms):
            try:
                change = call(*arguments)  # A term that was removed is no mistake.
            except NotFoundError:
                return None
            if kind == "clique":
                model.remove([family], terms)
            return change
        taken = verb == "rename" and terms[1] in model.terms
        if taken or (verb == "add" and family != "antonym" and opposed):
            with pytest.raises(ConflictError):
                call(*arguments)
            return None
        change = call(*arguments)
        if verb == "add":
            model.add(family, terms)
        elif verb == "rename":
            model.rename(*terms)
        elif kind == "term":
            model.remove_term(*terms)
        else:
            model.remove(FAMILIES if kind == "link" else [family], terms)
        return change

    @rule(edit=edits)
    def edit(self, edit):
        before = deepcopy(self.model)
        change = self.apply(*edit)
        self.check(before, change)
        # Once an antonym is gone, removing the link again takes the one that it hid.
        if change and not (edit[0] == "remove_link" and self.model.families(*edit[1])):
            name, terms = edit
            again = getattr(self.store, name)(*([terms] if "clique" in name else terms))
            assert again.revision is None

    @rule(batch=st.lists(edits, min_size=2, max_size=6))
    def batch(self, batch):
        before = deepcopy(self.model)
        with self.store.batch() as outcome:
            for edit in batch:
                self.apply(*edit)
        self.check(before, outcome.change)

    @rule(batch=st.lists(edits, min_size=1, max_size=4))
    def dry_run(self, batch):
        before = deepcopy(self.model)
        with self.store.batch(dry_run=True):
            for edit in batch:
                self.apply(*edit)
                self.check_answers()
        self.model = deepcopy(before)
        self.check(before, None)

    @precondition(lambda self: self.model.terms)
    @rule(data=st.data(), terms=st.none() | groups)
    def correct_an_entry(self, data, terms):
        before = deepcopy(self.model)
        term = data.draw(st.sampled_from(sorted(self.model.terms)))
        entry = data.draw(st.sampled_from(self.store.entries(term)))
        try:
            if terms and entry.kind == "group":
                change = self.store.edit_entry(entry.id, terms=terms)
            else:
                change = self.store.remove_entry(entry.id)
        except ConflictError:
            change = None
        self.model = model_of_entries(self.store, before)
        dropped = {*entry.terms} - {*terms} if terms and entry.kind == "group" else set()
        assert self.model.terms >= before.terms - dropped
        self.check(before, change)

    @rule(usage=st.booleans())
    def weigh(self, usage):
        self.store.set_weighting("usage" if usage else "cliques")
        for model in (self.model, *self.past):
            model.usage = usage
        self.check(self.model, None)

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        before, self.model = self.model, self.past.pop()
        self.check(before, self.store.undo(), undoable=False)

    @precondition(lambda self: self.past)
    @rule(term=words)
    def drift(self, term):
        revision = next(r for r in self.store.history() if not r.undone and not r.undoes).revision
        if term in self.past[-1].terms:
            shifts = self.store.drift(term, revision - 1).shifts
            then = sorted((s.rank_before, s.term, s.before) for s in shifts if s.rank_before)
            check_ranking([row[1:] for row in then], self.past[-1].profiles(), self.past[-1], term)

    def check(self, before, change, undoable=True):
        old, new = before.profiles(), self.model.profiles()
        expected = {t: reference.vector(p, SALT, DIMENSIONS, NONZEROS) for t, p in new.items()}
        assert stored(self.store) == (new, expected)
        assert self.store.verify() == []
        self.check_answers()
        if change:
            moved = sorted(term for term in new if new[term] != old.get(term))
            keys = dict(self.store.sql("SELECT id, key FROM terms"))
            assert list(change.recomputed) == moved
            assert sorted(keys[id] for id in self.written) == moved
            assert set(change.cliques_added) == self.model.cliques() - before.cliques()
            assert set(change.cliques_removed) == before.cliques() - self.model.cliques()
            if change.revision and undoable:
                self.past.append(before)
        self.written.clear()

    def check_answers(self):
        cliques, profiles = self.model.cliques(), self.model.profiles()
        assert self.store.terms() == sorted(self.model.terms)
        for term in self.model.terms:
            assert self.store.cliques(term) == sorted(c for c in cliques if term in c)
            found = self.store.neighbors(term)
            check_ranking([(n.term, n.similarity) for n in found], profiles, self.model, term)
            assert all(n.relation == self.model.relation(term, n.term) for n in found)


def check_ranking(found, profiles, model, term):
    scores = {
        other: round(reference.cosine(profiles[term], p), 12) for other, p in profiles.items()
    }
    expected = {
        other: score
        for other, score in scores.items()
        if score > 0 and other != term and model.relation(term, other) != "antonym"
    }
    assert dict(found) == pytest.approx(expected, abs=2e-12)
    assert found == sorted(found, key=lambda row: -row[1])


def test_any_edits_leave_the_store_equal_to_a_fresh_build_and_the_model(tmp_path, monkeypatch):
    write = vectors.write

    def watched(db, ids, block):
        Machine.written.extend(ids.tolist())
        write(db, ids, block)

    monkeypatch.setattr(vectors, "write", watched)
    Machine.blank = tmp_path / "blank.db"
    Store.create(Machine.blank, DIMENSIONS, NONZEROS, salt=SALT).close()

    run_state_machine_as_test(Machine, settings=settings(max_examples=50, stateful_step_count=25))
