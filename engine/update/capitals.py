"""Which term a spelling stands for, where dictionaries tell terms apart by their capitals."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain, compress

from nearword.models.entries import Entry
from nearword.models.terms import exact_key, keys_of, term_key


class Capitals:
    """A term's identity is its key if it is the key's usual term, and else its exact spelling.

    The usual term is the one in lower case, else the most used. Any mention that spells no term
    exactly goes to it. `entries` must include all that mention the `keys` of interest. Of other
    keys, the `variants` that aren't usual may be given.
    """

    def __init__(
        self, entries: Iterable[Entry], keys: Collection[str], variants: Iterable[str] = ()
    ) -> None:
        cased = (e.terms + e.targets for e in entries if e.cased and e.kind != "association")
        uses = Counter(chain.from_iterable(cased))
        held: dict[str, dict[str, int]] = {}
        for text in compress(uses, map(keys.__contains__, keys_of(uses))):
            forms, form = held.setdefault(term_key(text), {}), exact_key(text)
            forms[form] = forms.get(form, 0) + uses[text]
        self._held = held  # For each key, the spellings that dictionaries give it.
        self._variants = {
            form for key, forms in held.items() if len(forms) > 1 for form in _unusual(key, forms)
        }.union(variants)

    def identity(self, text: str) -> str:
        return form if (form := exact_key(text)) in self._variants else term_key(text)

    def identities(self, spellings: Collection[str]) -> list[str]:
        return list(map(self.identity, spellings)) if self._variants else keys_of(spellings)

    def is_held(self, text: str) -> bool:
        """Whether a dictionary has this very spelling."""
        return exact_key(text) in self._held.get(term_key(text), ())

    def name(self, text: str) -> str:
        """How a correction names the term, so that it stays with it when others join its key."""
        key = self.identity(text)
        forms = self._held.get(key, {})
        return next((form for form in forms if form not in self._variants), key)

    def removed(self, name: str) -> str | None:
        """The term that a removal names. `Turkey`'s doesn't pass to a dictionary's `turkey`."""
        passes = self.is_held(term_key(name)) and not self.is_held(name)
        return None if passes else self.identity(name)


def _unusual(key: str, forms: dict[str, int]) -> list[str]:
    return sorted(forms, key=lambda form: (form != key, -forms[form], form))[1:]
