"""The methods that edit the dictionary."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypedDict, Unpack

from nearword.models.checks import checked_choice, checked_text
from nearword.models.entries import (
    FAMILIES,
    PARTS_OF_SPEECH,
    Entry,
    Kind,
    Relation,
    Suppression,
    make_entry,
)
from nearword.models.errors import InputError, NotFoundError, listed
from nearword.models.results import Change, Drift
from nearword.store.api.base import Batch, Methods
from nearword.store.api.operations import edit, query
from nearword.store.editing import drift, edits, imports
from nearword.store.editing.draft import Draft
from nearword.store.queries import lookup


class Remarks(TypedDict, total=False):
    pos: str | None
    labels: Iterable[str]
    note: str | None


class Corrections(Remarks, total=False):
    terms: Iterable[str]
    targets: Iterable[str]
    relation: Relation


class Editing(Methods):
    @edit
    def add_synonym(self, a: str, b: str, **remarks: Unpack[Remarks]) -> Change:
        return self._add("add_synonym", "group", (a, b), None, remarks)

    @edit
    def add_clique(self, terms: Iterable[str], **remarks: Unpack[Remarks]) -> Change:
        """Make each of the terms a synonym of each other."""
        return self._add("add_clique", "group", terms, None, remarks)

    @edit
    def add_related(
        self, a: str, b: str, relation: Relation = "related", **remarks: Unpack[Remarks]
    ) -> Change:
        """`relation` is what b is to a: `add_related("oak", "tree", "broader")`."""
        return self._add("add_related", "related", (a, b), relation, remarks)

    @edit
    def add_antonym(self, a: str, b: str, **remarks: Unpack[Remarks]) -> Change:
        """It overrides any link between the two, for as long as it stands."""
        return self._add("add_antonym", "antonym", (a, b), None, remarks)

    @edit
    def remove_synonym(self, a: str, b: str) -> Change:
        """A group that held the pair keeps its other pairs."""
        return self._remove("remove_synonym", (a, b), ("synonym",))

    @edit
    def remove_clique(self, terms: Iterable[str]) -> Change:
        """Remove every synonym pair among the terms."""
        return self._remove("remove_clique", terms, ("synonym",))

    @edit
    def remove_related(self, a: str, b: str) -> Change:
        return self._remove("remove_related", (a, b), ("related",))

    @edit
    def remove_antonym(self, a: str, b: str) -> Change:
        return self._remove("remove_antonym", (a, b), ("antonym",))

    @edit
    def remove_link(self, a: str, b: str) -> Change:
        """Remove all that pairs the two, as synonyms, related terms or antonyms."""
        return self._remove("remove_link", (a, b), FAMILIES)

    @edit
    def remove_term(self, term: str) -> Change:
        """Remove the term and its links. Adding it again doesn't bring those back."""
        return self._edit("remove_term", [term], lambda draft: edits.remove_term(draft, term))

    @edit
    def rename_term(self, term: str, new: str) -> Change:
        """Respell the term in all its entries, and in later imports."""
        return self._edit("rename_term", [term, new], lambda d: edits.rename_term(d, term, new))

    @query
    def entries(self, term: str) -> list[Entry]:
        """The entries that hold the term, oldest first, as given: see also `suppressions`."""
        with self._database.reading() as lexicon:
            ((key, _),) = lexicon.names(lookup.term_ids(lexicon, [term]))
            return Draft(lexicon.db).mentioning([key])

    @query
    def suppressions(self) -> list[Suppression]:
        """The removals and renames that hold against the entries and against later imports."""
        with self._database.reading() as lexicon:
            return sorted(Draft(lexicon.db).suppressions_on())

    @edit
    def edit_entry(self, id: int, **corrections: Unpack[Corrections]) -> Change:
        """Change the fields given. The entry keeps its id, and becomes the user's own."""
        fields = _checked(corrections, Corrections)
        return self._edit("edit_entry", [id], lambda draft: edits.edit_entry(draft, id, fields))

    @edit
    def remove_entry(self, id: int) -> Change:
        """Its terms stay. With a group go the entries that relate it to other groups."""
        return self._edit("remove_entry", [id], lambda draft: edits.remove_entry(draft, id))

    @edit
    def drop_source(self, name: str) -> Change:
        """Remove what a file or a learned text brought. The user's own edits stay."""
        with self._changing() as (transaction, batch):
            transaction.flush()
            imports.drop(transaction, name)
        return batch.change

    @contextmanager
    def batch(self, *, dry_run: bool = False) -> Iterator[Batch]:
        """Make this thread's edits in the block one transaction and one revision.

        Queries in the block see its edits. The edits themselves return an empty `Change`. With
        `dry_run`, all is rolled back at the end, and `change` says what would have happened.
        """
        with self._changing(dry_run) as (transaction, batch), transaction.step():
            yield batch

    def preview(
        self, edit: Callable[[], object], terms: Sequence[str] = (), k: int = 10
    ) -> tuple[Change, tuple[Drift, ...]]:
        """What a function's edits would do, to the store and to some terms' neighbours.

        It runs in a dry-run batch. By default the terms are the first three that it recomputes.
        """
        with self._changing(dry_run=True) as (transaction, batch):
            edit()
            drifts = drift.of_transaction(transaction, lookup.several(terms), k)
        return batch.change, drifts

    def _edit(self, action: str, subjects: list[Any], edit: Callable[[Draft], None]) -> Change:
        summary = f"{action.replace('_', ' ')} {listed(map(str, subjects))}"
        with self._changing() as (transaction, batch):
            before = transaction.draft.changes
            try:
                edit(transaction.draft)
            except NotFoundError:
                if not transaction.repeats(summary):
                    raise
            if transaction.draft.changes != before:
                transaction.record(action, summary)
        return batch.change

    def _add(
        self, action: str, kind: Kind, terms: Iterable[str], relation: Relation | None, remarks: Any
    ) -> Change:
        texts = _distinct(terms)
        split = len(texts) if kind == "group" else 1
        entry = make_entry(
            kind, texts[:split], texts[split:], relation, **_checked(remarks, Remarks)
        )
        return self._edit(action, texts, lambda draft: edits.add(draft, entry))

    def _remove(self, action: str, terms: Iterable[str], families: Any) -> Change:
        texts = _distinct(terms)
        return self._edit(action, texts, lambda draft: edits.remove_pairs(draft, texts, families))


def _distinct(terms: Iterable[str]) -> list[str]:
    texts = [terms] if isinstance(terms, str) else list(terms)
    seen: dict[str, str] = {}
    for text in texts:
        if (key := lookup.key_of(text)) in seen:
            raise InputError(f'"{seen[key]}" and "{text}" are the same term.')
        seen[key] = text
    if len(texts) < 2:
        raise InputError(f"Name at least two terms, not {texts!r}.")
    return texts


def _checked(given: Any, allowed: Any) -> dict[str, Any]:
    fields = dict(given)
    for name in fields:
        checked_choice(name, sorted(allowed.__optional_keys__), "An entry's field")
    for name in fields.keys() & {"labels", "terms", "targets"}:
        value: Any = fields[name] or ()
        several = isinstance(value, Iterable) and not isinstance(value, str)
        fields[name] = tuple(checked_text(text, name) for text in (value if several else [value]))
    for name in fields.keys() & {"pos", "note"}:
        fields[name] = checked_text(fields[name], name) if fields[name] else None
    if fields.get("pos"):
        fields["pos"] = ",".join(parts := fields["pos"].lower().replace(",", " ").split())
        for part in parts:
            checked_choice(part, PARTS_OF_SPEECH, "pos")
    return fields
