"""The forms of a word: from a morphological dictionary, or from simplemma's tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from nearword.engine.lookup.languages import lemma_table


class Paradigm(NamedTuple):
    """A base as one part of speech. Tags are the dictionary's own, such as `fem` or `3pl`."""

    pos: str | None
    tags: frozenset[str]  # Those that hold for all its forms.
    forms: Sequence[tuple[str, str]]  # Each with its own tags, parted by spaces.

    def tags_of(self, form: str) -> list[frozenset[str]]:
        """The ways to read a form. Empty if it is none of this paradigm's."""
        return [self.tags.union(tags.split()) for each, tags in self.forms if each == form]


@cache
def forms_by_base(code: str | None) -> Mapping[str, Sequence[str]]:
    """simplemma's table, turned round. It is slow to make, so only an inflected word asks."""
    forms: defaultdict[str, list[str]] = defaultdict(list)
    for form, base in lemma_table(code).items():
        forms[base].append(form)
    return dict(forms)
