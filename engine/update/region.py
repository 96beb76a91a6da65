"""A few terms as a draft has them, and the claims among them: what an edit works on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

from nearword.engine.update.capitals import Capitals
from nearword.engine.update.claims import Claim, barred_by, claims_of
from nearword.engine.update.corrections import keys_named
from nearword.engine.update.draft import Draft
from nearword.models.entries import Entry, Suppression, SuppressionKind
from nearword.models.terms import exact_key, keys_of, term_key

Pair = tuple[str, str]  # Two identities, the lesser first.


class Region:
    """Terms go by their identities. Make a new region once entries or renames have changed."""

    def __init__(self, draft: Draft, texts: Iterable[str]) -> None:
        self.draft, self.keys = draft, set(map(term_key, texts))

    @cached_property
    def entries(self) -> list[Entry]:
        return self.draft.holding(self.keys)

    @cached_property
    def capitals(self) -> Capitals:
        return Capitals(self.entries, self.keys)

    def identity(self, text: str) -> str:
        return self.capitals.identity(text)

    def spellings(self, identity: str) -> list[str]:
        """How entries spell a term, a dictionary's spelling first. None do if there is no term."""
        key = term_key(identity)
        texts = dict.fromkeys(
            text
            for entry in self.entries
            for text, own in zip(entry.terms + entry.targets, entry.keys, strict=True)
            if own == key
        )
        own = (text for text in texts if self.identity(text) == identity)
        return sorted(own, key=lambda text: not self.capitals.is_held(text))

    def removals(self, identity: str) -> list[Suppression]:
        """The stored corrections that remove a term."""
        found = self.draft.corrections.on([term_key(identity)])
        return [
            stored
            for stored, (kind, name, _) in found.items()
            if kind == "term" and self.capitals.removed(name) == identity
        ]

    def exists(self, identity: str) -> bool:
        key = term_key(identity)
        held = any(self.draft.entry_ids(index, [key])[key] for index in ("mentions", "listings"))
        return held and not self.removals(identity)

    def claims(self, entry: Entry) -> Iterator[Claim]:
        """An entry's claims within the region."""
        sides = (
            [
                self.identity(t)
                for t, key in zip(side, keys_of(side), strict=True)
                if key in self.keys
            ]
            for side in (entry.terms, entry.targets)
        )
        return claims_of(entry, *sides)

    @cached_property
    def claimed(self) -> list[tuple[Entry, list[Claim]]]:
        """The entries that claim anything within the region, barred or not, with their claims."""
        within = self.keys.__contains__
        shared = (entry for entry in self.entries if sum(map(within, entry.keys)) > 1)
        return [(entry, claims) for entry in shared if (claims := list(self.claims(entry)))]

    def barred(self) -> dict[Claim, list[Suppression]]:
        """The claims that are barred, each with the stored corrections that do it."""
        barred = defaultdict(list)
        for stored, today in self.draft.corrections.on(self.keys).items():
            if self.keys.issuperset(keys_named(today)):
                for each in barred_by(today, self.identity):
                    barred[each].append(stored)
        return barred

    def standing(self) -> defaultdict[Pair, set[str]]:
        """For each pair of terms that aren't removed, the tags that are claimed and not barred."""
        barred, tags = self.barred(), defaultdict(set)
        found = self.draft.corrections.on(self.keys).values()
        gone = {self.capitals.removed(name) for kind, name, _ in found if kind == "term"}
        for _, claims in self.claimed:
            for each in claims:
                if each not in barred and gone.isdisjoint(each[:2]):
                    tags[each.a, each.b].add(each.tag)
        return tags

    def suppress(self, kind: SuppressionKind, *terms: str) -> None:
        """Remove a term or bar a pair's claims, under every name that the terms have had."""
        for names in product(*map(self._stored_names, terms)):
            ordered = names if kind == "broader" else sorted(names)
            self.draft.suppress(Suppression(kind, *ordered))

    def allow(self, claims: Iterable[Claim]) -> None:
        """Lift whatever bars these claims."""
        barred = self.barred()
        for each in claims:
            for stored in barred.get(each, ()):
                self.draft.suppress(stored, False)

    def _stored_names(self, identity: str) -> list[str]:
        corrections, name = self.draft.corrections, self.capitals.name(identity)
        renamed = {exact_key(each.b) for each in corrections.renames_to(name)}
        spellings = [text for text in sorted(renamed) if self.identity(text) == identity]
        return [old for text in spellings or [name] for old in corrections.stored_names(text)]
