"""The methods that an editor calls."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from nearword.models.entries import PartOfSpeech
from nearword.models.errors import InputError
from nearword.models.suggestions import DEFAULT_MODEL, Model, Suggestion, Word
from nearword.store.api.base import Methods
from nearword.store.api.operations import query

if TYPE_CHECKING:
    from concurrent.futures import Future

    from nearword.engine.suggest.language_model import LanguageModel


class Suggestions(Methods):
    model: str | None = None  # The name of the language model in use, or being loaded.
    _loading: "Future[LanguageModel] | None" = None

    def use_model(
        self,
        model: Model | os.PathLike[str] = True,
        *,
        then: Callable[[BaseException | None], object] | None = None,
    ) -> None:
        """Let a masked language model reorder what `suggest` offers. It needs the `model` extra.

        `model` is a name on the Hugging Face hub, which is downloaded once, or a folder. `True`
        takes the default, and `None` stops using one. The model runs here: no text is sent out.

        The call waits for the model, and raises `InputError` if it can't be loaded. With `then`
        it returns at once, and `suggest` answers without the model meanwhile. `then` is later
        called from another thread, with the error or with `None`.

            store.use_model("FacebookAI/xlm-roberta-base")
        """
        if model is None or model is False:
            self.model = self._loading = None
            return
        if not (model is True or (model and isinstance(model, str | os.PathLike))):
            raise InputError(f"model is a hub name, a folder or True, not {model!r}.")
        from nearword.store.queries.suggest_model import load

        name = DEFAULT_MODEL if model is True else os.fspath(model)
        loading = load(name)
        if then:
            loading.add_done_callback(lambda done: then(done.exception()))
        else:
            loading.result()
        self.model, self._loading = name, loading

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
        sense: int | None = None,
    ) -> list[Suggestion]:
        """Replacements for the word or phrase at `offset`, best first; none if there is no word.

        Each has the word's capitals and form, and mends the article. Those that are not `ready`
        come last. A word that is no term may get spellings instead, which are questions.

        `pos` overrules the sentence on the part of speech. `sense` keeps to one of the `meanings`
        that `word_at` gives. `offensive` lets in vulgar and disparaging senses. With `end`,
        `text[offset:end]` is a selection, and is taken as it stands. Offsets count code points.
        Raises `InputError` for an offset outside the text, or a sense that the word lacks.

            best = store.suggest(text, 10)[0]
            text = text[: best.start] + best.replacement + text[best.end :]
        """
        from nearword.store.queries.suggest_search import Place
        from nearword.store.queries.suggestions import suggest

        loading = self._loading
        model = loading.result() if loading and loading.done() and not loading.exception() else None
        with self._database.reading() as lexicon:
            return suggest(lexicon, Place(text, offset, end, pos, offensive, sense), k, model)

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
        """The word or phrase that `suggest` would replace, with its term and that term's senses.

        The arguments and errors are those of `suggest`. Gives `None` if there is no word.

            store.word_at("They gave up.", 11).term  # 'give up'
        """
        from nearword.store.queries.suggest_search import Place
        from nearword.store.queries.suggestions import word_at

        with self._database.reading() as lexicon:
            return word_at(lexicon, Place(text, offset, end, pos, offensive))

    def coverage(self, text: str) -> float:
        """The share of a text's longer words that the store knows, from 0 to 1.

        Among several stores, the one in the text's language has the most. A long text is sampled.

            store.coverage("Les maisons sont grandes")
        """
        from nearword.store.queries.suggest_coverage import coverage

        with self._database.reading() as lexicon:
            return coverage(lexicon, text)

    @query
    def complete(
        self, text: str, offset: int, k: int = 20, *, offensive: bool = False
    ) -> list[Suggestion]:
        """Up to `k` terms that start as the word before `offset` does, the most used first.

        Raises `InputError` for an offset outside the text.

            store.complete("The Hou", 7)[0].replacement  # 'House'
        """
        from nearword.store.queries.suggest_search import Place
        from nearword.store.queries.suggestions import complete

        with self._database.reading() as lexicon:
            return complete(lexicon, Place(text, offset, offensive=offensive), k)
