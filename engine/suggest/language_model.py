"""How well words fill a gap, by a masked language model.

The model reads the sentence, and then the same sentence with the word masked. Shown the second
alone, it would offer whatever suits the place, the word's opposite included.
"""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

WORDS = 12  # Read on each side of the gap.
_TOKENS = 40  # The most on each side, however the words are cut up.


class Verdicts(NamedTuple):
    """Each runs along the candidates."""

    chances: NDArray[np.float32]  # The log-probability of its first token.
    several: NDArray[np.bool_]  # Whether it has more than one token.
    cosines: NDArray[np.float32]  # Between the embeddings of its first token and of the word.
    repeats: NDArray[np.bool_]  # Whether it holds the word, which the model is eager to copy.


class LanguageModel:
    def __init__(self, tokenizer: Any, network: Any) -> None:
        """A tokenizer and a network for masked words, as transformers makes them."""
        self.tokenizer, self.network = tokenizer, network
        self._lock = threading.Lock()
        self._gap = slice(None)
        self._embeddings = network.get_input_embeddings().weight.detach().float().numpy()
        self._centre = self._embeddings.mean(0)
        network.base_model.register_forward_hook(self._keep_gap)

    def fits(self, before: str, word: str, after: str, others: Sequence[str]) -> Verdicts:
        """What the model makes of each of `others` in the word's place."""
        space = " " * before[-1:].isspace()
        with self._lock:
            spelled = self._tokens([space + text for text in (word, *others)])
            scores = self.chances(*self.prompt(before, word, after))
        # SentencePiece may give the space before a word as a token of its own.
        own, *spelled = (
            (each[1:] if each[1:] and not self.tokenizer.decode(each[:1]).strip() else each)
            or [self.tokenizer.unk_token_id]
            for each in spelled
        )
        first = [each[0] for each in spelled]
        vectors = np.vstack([self._embeddings[own].mean(0), self._embeddings[first]]) - self._centre
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        parts = (text.lower().replace("-", " ").split() for text in others)
        return Verdicts(
            scores[first],
            np.array([len(each) > 1 for each in spelled]),
            vectors[1:] @ vectors[0],
            np.array([word.lower() in each for each in parts]),
        )

    def prompt(self, before: str, word: str, after: str) -> tuple[list[int], int]:
        """The tokens for the network, and the place of the mask among them."""
        space = " " * before[-1:].isspace()
        left, own, right = self._tokens(
            [
                " ".join(before.split()[-WORDS:]),
                space + word,
                " " * after[:1].isspace() + " ".join(after.split()[:WORDS]),
            ]
        )
        left, right, tokenizer = left[-_TOKENS:], right[:_TOKENS], self.tokenizer
        start = [
            tokenizer.cls_token_id,
            *left,
            *own[:_TOKENS],
            *right,
            tokenizer.sep_token_id,
            *left,
        ]
        return [*start, tokenizer.mask_token_id, *right, tokenizer.sep_token_id], len(start)

    def _tokens(self, texts: list[str]) -> list[list[int]]:
        # A writer's own `<mask>` stays text, and a lone surrogate is none to a tokenizer.
        texts = [text.encode(errors="replace").decode() for text in texts]
        found = self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True)
        return found["input_ids"]  # type: ignore[no-any-return]

    def chances(self, tokens: list[int], gap: int) -> NDArray[np.float32]:
        """The log-probability of every token of the vocabulary, at the mask."""
        import torch

        self._gap = slice(gap, gap + 1)
        try:
            with torch.inference_mode():
                logits = self.network(input_ids=torch.tensor([tokens])).logits
        finally:
            self._gap = slice(None)
        return logits[0, 0].float().log_softmax(0).numpy()  # type: ignore[no-any-return]

    def _keep_gap(self, module: object, arguments: object, output: Any) -> None:
        """Scoring the whole vocabulary at every token would take as long as all the layers."""
        output.last_hidden_state = output.last_hidden_state[:, self._gap]
