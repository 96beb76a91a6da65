"""The methods that an editor calls."""

from nearword.models.entries import PartOfSpeech
from nearword.models.suggestions import Suggestion, Word
from nearword.store.api.base import Methods
from nearword.store.api.operations import query


class Suggestions(Methods):
    @query
    def suggest(
        self,
        text: str,
        offset: int,
        k: int = 10,
        pos: PartOfSpeech | None = None,
        *,
        offensive: bool = False,
        end: int | None = None,
    ) -> list[Suggestion]:
        """Replacements for the word or phrase at `offset`, best first; none if there is no word.

        Each has the word's capitals and, in English, its inflection and the right article.
        `offensive` lets in vulgar and disparaging senses. With `end`, `text[offset:end]` is a
        selection, and is taken as it stands. Offsets count code points.
        """
        from nearword.store.queries.suggest_search import Place
        from nearword.store.queries.suggestions import suggest

        with self._database.reading() as lexicon:
            return suggest(lexicon, Place(text, offset, end, pos, offensive), k)

    @query
    def word_at(
        self,
        text: str,
        offset: int,
        pos: PartOfSpeech | None = None,
        *,
        offensive: bool = False,
        end: int | None = None,
    ) -> Word | None:
        """The word or phrase that `suggest` would replace, with its term and that term's senses."""
        from nearword.store.queries.suggest_search import Place
        from nearword.store.queries.suggestions import word_at

        with self._database.reading() as lexicon:
            return word_at(lexicon, Place(text, offset, end, pos, offensive))

    @query
    def complete(
        self, text: str, offset: int, k: int = 20, *, offensive: bool = False
    ) -> list[Suggestion]:
        """The terms that start as the word before `offset` does, the most used first."""
        from nearword.store.queries.suggest_search import Place
        from nearword.store.queries.suggestions import complete

        with self._database.reading() as lexicon:
            return complete(lexicon, Place(text, offset, offensive=offensive), k)
