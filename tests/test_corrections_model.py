"""The dictionary is a function of its sources and the standing corrections, in any order."""

import shutil
import tempfile
from copy import deepcopy
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pytest
from contents import synonyms
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from nearword import ConflictError, Store

words = st.sampled_from("abcdefg")
two = st.lists(words, min_size=2, max_size=2, unique=True)
files = st.lists(st.lists(words, min_size=2, max_size=3, unique=True), min_size=1, max_size=4)
names = st.sampled_from(["one", "two"])


class Corrections:
    """The user's part of a dictionary, in today's names. It shares no code with the package."""

    def __init__(self):
        self.renamed, self.made = {}, set()
        self.added, self.removed, self.removed_terms = set(), set(), set()

    def claimed(self, lines):
        today = [{self.renamed.get(word, word) for word in line} for line in lines]
        return self.added | {frozenset(p) for line in today for p in combinations(line, 2)}

    def pairs(self, lines):
        return {p for p in self.claimed(lines) - self.removed if not p & self.removed_terms}

    def revive(self, term, lines):
        if term in self.removed_terms:
            self.removed |= {p for p in self.claimed(lines) if term in p}
            self.removed_terms.remove(term)

    def add(self, pair, lines):
        if pair not in self.pairs(lines):
            for term in pair:
                self.revive(term, lines)
            self.added.add(pair)
            self.removed.discard(pair)

    def remove(self, pair, lines):
        if pair in self.pairs(lines):
            self.removed.add(pair)
            self.added.discard(pair)

    def remove_term(self, term):
        self.removed_terms.add(term)
        self.added = {p for p in self.added if term not in p}

    def redirect(self, old, new, lines, *, follows):
        """`follows` says whether the old name itself goes to the new one in files."""

        def moved(pairs):
            pairs = {frozenset(new if term == old else term for term in p) for p in pairs}
            return {p for p in pairs if len(p) == 2}

        self.revive(new, lines)
        standing = moved(self.pairs(lines))
        self.added, self.removed = moved(self.added), moved(self.removed) - standing
        self.renamed = {raw: new if to == old else to for raw, to in self.renamed.items()}
        if follows:
            self.renamed.setdefault(old, new)


class Machine(RuleBasedStateMachine):
    blank = None

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.store = Store.open(shutil.copy(self.blank, self.folder / "store.db"))
        self.sources, self.corrections = {}, Corrections()
        self.past_sources, self.past_corrections = [], []  # Each with the revision that followed.

    def teardown(self):
        assert self.store.verify() == []
        self.store.close()
        shutil.rmtree(self.folder)

    @property
    def lines(self):
        return [line for lines in self.sources.values() for line in lines]

    def correct(self, edit, in_model):
        before, pairs = deepcopy(self.corrections), self.corrections.pairs(self.lines)
        change = edit()
        in_model()
        if change.revision:
            self.past_corrections.append((change.revision, before))
        else:
            assert self.corrections.pairs(self.lines) == pairs

    @rule(name=names, lines=files)
    def bring(self, name, lines):
        text = "\n".join(map(", ".join, lines)).encode()
        if revision := self.store.import_file(BytesIO(text), "solr", source=name).revision:
            self.past_sources.append((revision, dict(self.sources)))
        self.sources[name] = lines

    @precondition(lambda self: self.sources)
    @rule(data=st.data())
    def drop(self, data):
        name = data.draw(st.sampled_from(sorted(self.sources)))
        self.past_sources.append((self.store.drop_source(name).revision, dict(self.sources)))
        del self.sources[name]

    @rule(pair=two)
    def add(self, pair):
        model = self.corrections
        self.correct(
            lambda: self.store.add_synonym(*pair), lambda: model.add(frozenset(pair), self.lines)
        )

    @rule(pair=two)
    def remove(self, pair):
        if all(term in self.store for term in pair):
            model, ends = self.corrections, frozenset(pair)
            self.correct(
                lambda: self.store.remove_synonym(*pair), lambda: model.remove(ends, self.lines)
            )

    @rule(term=words)
    def remove_term(self, term):
        if term in self.store:
            self.correct(
                lambda: self.store.remove_term(term), lambda: self.corrections.remove_term(term)
            )

    @rule(pair=two)
    def rename_or_merge(self, pair):
        (old, new), model = pair, self.corrections
        if old not in self.store:
            return
        merging = new in self.store
        if merging:
            with pytest.raises(ConflictError, match="merge"):
                self.store.rename_term(old, new)

        def in_model():
            # A name that only a rename made, and that nothing is stored under, may stay free.
            follows = old not in model.made or any(old in line for line in self.lines)
            follows |= any(s.kind == "merge" and s.a == old for s in self.store.suppressions())
            model.redirect(old, new, self.lines, follows=follows)
            model.made = model.made - {old} | (set() if merging else {new})

        self.correct(
            lambda: (self.store.merge_terms if merging else self.store.rename_term)(old, new),
            in_model,
        )

    @precondition(lambda self: self.past_sources)
    @rule()
    def undo_an_import_or_drop_whatever_was_corrected_since(self):
        revision, self.sources = self.past_sources.pop()
        self.store.undo(revision)

    @precondition(lambda self: self.past_corrections)
    @rule()
    def undo_a_correction_whatever_was_imported_since(self):
        revision, self.corrections = self.past_corrections.pop()
        self.store.undo(revision)

    @invariant()
    def the_store_has_the_models_pairs_and_terms(self):
        model, terms = self.corrections, set(self.store.terms())
        assert set(map(frozenset, synonyms(self.store))) == model.pairs(self.lines)
        filed = {model.renamed.get(word, word) for line in self.lines for word in line}
        assert filed - model.removed_terms <= terms
        assert not terms & model.removed_terms


def test_corrections_hold_in_any_order_of_imports_drops_and_undos(tmp_path):
    Machine.blank = tmp_path / "blank.db"
    Store.create(Machine.blank, 16, 2).close()

    run_state_machine_as_test(Machine, settings=settings(max_examples=60, stateful_step_count=40))
