"""The methods that edit the dictionary.

Each commits one revision, or joins the batch that is open, and returns a `Change`. An edit that
would change nothing makes no revision, and its `Change` is empty.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Unpack

from nearword.engine.update import edits, entry_edits, renames
from nearword.engine.update.corrections import Corrections
from nearword.models.authors import Signature
from nearword.models.entries import Entry, Kind, Relation, Suppression, SuppressionKind, make_entry
from nearword.models.errors import InputError, listed
from nearword.models.remarks import EntryFields, Remarks, checked_fields, distinct_terms, texts_of
from nearword.models.results import Change, Drift
from nearword.store.api.base import Batch, Methods
from nearword.store.api.operations import edit, query
from nearword.store.editing import drift, imports
from nearword.store.queries import lookup
from nearword.store.queries.entries import entries_of

_RELATED = {
    "broader": "Made {1} broader than {0}",
    "narrower": "Made {1} narrower than {0}",
    "similar": "Added the similar terms {0} and {1}",
}


class Editing(Methods):
    @edit
    def add_synonym(self, a: str, b: str, **remarks: Unpack[Remarks]) -> Change:
        """Make two terms synonyms, adding either if it is new. A related pair changes its kind.

        `pos`, `labels` and `note` describe the pair; `author` and `reason` go into the history.
        Raises `ConflictError` if the two are antonyms.

        >>> store.add_synonym("big", "large", pos="adjective").recomputed
        ('big', 'large')
        """
        return self._add("add_synonym", "group", (a, b), remarks, "Added the synonyms")

    @edit
    def add_clique(self, terms: Iterable[str], **remarks: Unpack[Remarks]) -> Change:
        """Make each of the terms a synonym of each other. Otherwise as `add_synonym`."""
        return self._add("add_clique", "group", terms, remarks, "Added the synonyms")

    @edit
    def add_rule(
        self, terms: Iterable[str], targets: Iterable[str], **remarks: Unpack[Remarks]
    ) -> Change:
        """Add a one-way rule, as Solr's `terms => targets`. A two-way pair becomes one-way.

        `expand` follows it one way only. The space counts its pairs as synonyms.

        >>> store.add_rule(["iphone"], ["iphone", "smartphone"]).summary
        'Added the rule iphone => iphone, smartphone'
        """
        fields, signature = checked_fields(remarks, Remarks)
        entry = make_entry("rule", distinct_terms(terms, 1), distinct_terms(targets, 1), **fields)
        if len(set(entry.terms + entry.targets)) < 2:
            raise InputError(f'A rule has to lead from "{entry.terms[0]}" to another term.')
        summary = f"Added the rule {', '.join(entry.terms[:8])} => {', '.join(entry.targets[:8])}"
        return self._edit("add_rule", summary, signature, edits.add, entry)

    @edit
    def add_related(
        self, a: str, b: str, relation: Relation = "related", **remarks: Unpack[Remarks]
    ) -> Change:
        """Link two terms that aren't synonyms. A linked pair changes its kind.

        `relation` is what b is to a: `broader`, `narrower`, `similar`, `see_also` or `related`.
        Raises `ConflictError` for antonyms, and for broader where narrower stands, or the reverse.

        >>> store.add_related("oak", "tree", "broader").summary
        'Made tree broader than oak'
        """
        fields, signature = checked_fields(remarks, Remarks)
        a, b = distinct_terms((a, b))
        entry = make_entry("related", [a], [b], relation, **fields)
        summary = _RELATED.get(relation, "Added the related terms {0} and {1}").format(a, b)
        return self._edit("add_related", summary, signature, edits.add, entry)

    @edit
    def add_antonym(self, a: str, b: str, **remarks: Unpack[Remarks]) -> Change:
        """Make two terms antonyms. That hides any link between them for as long as it stands."""
        return self._add("add_antonym", "antonym", (a, b), remarks, "Added the antonyms")

    @edit
    def remove_synonym(self, a: str, b: str, **signature: Unpack[Signature]) -> Change:
        """Remove a synonym pair for good: no import brings it back, though your own add does.

        A group that held the pair keeps its other pairs, and both terms stay. Raises
        `UnknownTermError` if the store never had one of them.
        """
        return self._remove("remove_synonym", (a, b), ["synonym"], signature, "the synonyms")

    @edit
    def remove_clique(self, terms: Iterable[str], **signature: Unpack[Signature]) -> Change:
        """Remove every synonym pair among the terms, as `remove_synonym` does."""
        return self._remove("remove_clique", terms, ["synonym"], signature, "the synonyms")

    @edit
    def remove_related(self, a: str, b: str, **signature: Unpack[Signature]) -> Change:
        """Remove a related pair of any kind, as `remove_synonym` removes synonyms."""
        return self._remove("remove_related", (a, b), ["related"], signature, "the related terms")

    @edit
    def remove_antonym(self, a: str, b: str, **signature: Unpack[Signature]) -> Change:
        """Remove an antonym pair for good. A link that it hid comes back."""
        return self._remove("remove_antonym", (a, b), ["antonym"], signature, "the antonyms")

    @edit
    def remove_link(self, a: str, b: str, **signature: Unpack[Signature]) -> Change:
        """Remove a pair for good, whatever its kind. If they are antonyms, only that goes."""
        kinds: list[SuppressionKind] = ["synonym", "related", "antonym"]
        return self._remove("remove_link", (a, b), kinds, signature, "the link between")

    @edit
    def remove_term(self, term: str, **signature: Unpack[Signature]) -> Change:
        """Remove a term and its links, from every file that is ever imported too.

        Adding it again doesn't bring its links back. The file remembers it until `purge`.
        """
        (term,) = distinct_terms([term], 1)
        summary = f"Removed the term {term}"
        return self._edit("remove_term", summary, signature, edits.remove_term, term)

    @edit
    def rename_term(self, term: str, new: str, **signature: Unpack[Signature]) -> Change:
        """Respell a term in all its entries, and in every file that is ever imported.

        Raises `ConflictError` if `new` is another term: see `merge_terms`.
        """
        (term,), (new,) = distinct_terms([term], 1), distinct_terms([new], 1)
        summary = f"Renamed {term} to {new}"
        return self._edit("rename_term", summary, signature, renames.rename_term, term, new)

    @edit
    def merge_terms(self, term: str, into: str, **signature: Unpack[Signature]) -> Change:
        """Join two terms: `into` gets all the pairs of `term`, and its place in every file.

        >>> store.merge_terms("colour", into="color").terms_removed
        ('colour',)
        """
        (term,), (into,) = distinct_terms([term], 1), distinct_terms([into], 1)
        summary = f"Merged {term} into {into}"
        return self._edit("merge_terms", summary, signature, renames.merge_terms, term, into)

    @edit
    def label_term(
        self, term: str, other: str, labels: Iterable[str], **signature: Unpack[Signature]
    ) -> Change:
        """Put labels on `term` alone, where it is linked to `other`. None clears those you gave.

        Raises `NotFoundError` if the two aren't linked.

        >>> store.label_term("bagnole", "voiture", ["familiar"]).summary
        'Labelled bagnole as familiar, beside voiture'
        """
        (term, other), given = distinct_terms((term, other)), texts_of(labels, "labels")
        done = f"Labelled {term} as {listed(given)}" if given else f"Cleared the labels of {term}"
        summary = f"{done}, beside {other}"
        return self._edit("label_term", summary, signature, edits.label_term, term, other, given)

    @query
    def entries(self, term: str) -> list[Entry]:
        """The entries that hold a term, oldest first, with renames applied.

        They still show pairs and terms that you removed: see `suppressions`. Of associations, only
        the term's own list is among them, unless nothing else holds it.
        """
        with self._database.reading() as lexicon:
            found = entries_of(lexicon, lookup.term_id(lexicon, term))
        return sorted((replace(e, id=abs(e.id)) for e in found), key=lambda entry: entry.id)

    @query
    def suppressions(self) -> list[Suppression]:
        """Your removals, renames and merges, which hold over every source. Sorted."""
        with self._database.reading() as lexicon:
            return Corrections(lexicon).listed()

    @edit
    def edit_entry(self, id: int, **corrections: Unpack[EntryFields]) -> Change:
        """Change the given fields of an entry. It keeps its id, and becomes your own.

        The pairs and terms that it loses stay away, whatever its source says later. A term that
        one of much the same letters replaces is renamed to that.

        >>> store.edit_entry(4, terms=["small", "little", "tiny"]).terms_added
        ('tiny',)
        """
        fields, signature = checked_fields(corrections, EntryFields)
        summary = f"Corrected entry {id}"
        return self._edit("edit_entry", summary, signature, entry_edits.edit_entry, id, fields)

    @edit
    def remove_entry(self, id: int, **signature: Unpack[Signature]) -> Change:
        """Remove an entry and the pairs that only it gave. Its terms stay.

        With a group go the entries that relate it to other groups.
        """
        summary = f"Removed entry {id}"
        return self._edit("remove_entry", summary, signature, entry_edits.remove_entry, id)

    @edit
    def drop_source(self, name: str, **signature: Unpack[Signature]) -> Change:
        """Remove what a file or a learned text brought. Your own edits and corrections stay.

        So that it can be undone, what was dropped stays in the file until `purge`.
        """
        with self._changing(**checked_fields(signature, Signature)[1]) as (transaction, batch):
            transaction.flush()
            imports.drop(transaction, name)
        return batch.change

    @contextmanager
    def batch(self, *, dry_run: bool = False, **signature: Unpack[Signature]) -> Iterator[Batch]:
        """Make the edits in a `with` block one transaction and one revision.

        Queries in the block see its edits. The edits themselves return an empty `Change`; the
        block's `change` is filled when it ends. If it raises, nothing is kept. With `dry_run`, all
        is rolled back, and `change` says what would have happened.

        >>> with store.batch(reason="from the style guide") as batch:
        ...     store.add_synonym("big", "grown")
        >>> batch.change.revision
        2
        """
        signed = checked_fields(signature, Signature)[1]
        with self._changing(dry_run, **signed) as (transaction, batch), transaction.step():
            yield batch

    def preview(
        self, edit: Callable[[], object], terms: Sequence[str] = (), k: int = 10
    ) -> tuple[Change, tuple[Drift, ...]]:
        """What a function's edits would do, to the store and to some terms' top k neighbours.

        It runs in a dry-run batch. By default the terms are the first three that it recomputes.
        """
        with self._changing(dry_run=True) as (transaction, batch):
            edit()
            drifts = drift.of_transaction(transaction, lookup.several(terms), k)
        return batch.change, drifts

    def _edit(
        self,
        action: str,
        summary: str,
        signature: Signature,
        edit: Callable[..., None],
        *given: Any,
    ) -> Change:
        with self._changing(**checked_fields(signature, Signature)[1]) as (transaction, batch):
            draft = transaction.draft
            before = draft.changes
            edit(draft, *given)
            if draft.changes != before:
                transaction.record(action, summary)
        return batch.change

    def _add(
        self, action: str, kind: Kind, terms: Iterable[str], remarks: Remarks, done: str
    ) -> Change:
        texts, (fields, signature) = distinct_terms(terms), checked_fields(remarks, Remarks)
        split = len(texts) if kind == "group" else 1
        entry = make_entry(kind, texts[:split], texts[split:], **fields)
        return self._edit(action, f"{done} {listed(texts)}", signature, edits.add, entry)

    def _remove(
        self,
        action: str,
        terms: Iterable[str],
        kinds: list[SuppressionKind],
        signature: Signature,
        what: str,
    ) -> Change:
        texts = distinct_terms(terms)
        summary = f"Removed {what} {listed(texts)}"
        return self._edit(action, summary, signature, edits.remove_pairs, texts, kinds)
