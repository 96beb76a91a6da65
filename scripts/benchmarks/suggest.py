"""Suggestions in context: their accuracy, with a model too, and their speed, also through LSP."""

import json
import random
import re
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.measure import Result, english, french, seconds, shown, within
from benchmarks.substitutes import is_held_out
from nearword import Store, UnknownTermError
from nearword.engine.suggest.language_model import LanguageModel
from nearword.models.entries import PartOfSpeech
from nearword.store.queries.suggest_model import load

POS: dict[str, PartOfSpeech] = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "j": "adjective",
    "r": "adverb",
}
SAMPLE = 1_000
DOCUMENT = 1_000_000  # Characters.
_LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}
CAPABILITIES = {"textDocument": {"codeAction": _LITERALS}}


class Trial(NamedTuple):
    text: str
    offset: int
    pos: PartOfSpeech
    gold: set[str]
    word: str  # Its base form.


class Spot(NamedTuple):
    """A word of a document, which is the dictionary's `term`, and the lines around it."""

    offset: int
    term: str
    sentence: str
    within: int


def run(args: Namespace) -> Iterator[Result]:
    if not args.data:
        yield Result("Suggestions in context", "skipped: give --data")
        return
    with english(args) as store:
        folder = args.data / "substitution"
        held = [each for each in read_trials(folder / "coinco_dev") if is_held_out(each.word)]
        semeval = list(read_trials(folder / "lst_trial"))
        yield accuracy(store, held, "CoInCo's held-out words", 0.43)
        yield accuracy(store, held, "the same without `pos`", None, with_pos=False)
        yield accuracy(store, semeval, "SemEval-2007's trial set", None)
        if find_spec("transformers"):
            yield from with_model(store, held)
        else:
            yield Result("With a language model", "skipped: install the `model` extra")
        book = (args.data / "corpus" / "middlemarch.txt").read_text("utf-8")[:DOCUMENT]
        yield from speed(store, book, random.Random(args.seed))
    with french(args) as store:
        terms = random.Random(args.seed).sample(store.terms(), SAMPLE)
        store.suggest("les maisons", 5)
        ours, theirs = medians(
            terms, lambda term: store.suggest(f"Voici {term}, dit-elle.", 6), store.neighbors
        )
        yield within("`suggest`, French terms at random", ours, "`neighbors`", theirs, None)


def read_trials(stem: Path) -> Iterator[Trial]:
    """A pair of `.preprocessed` and `.gold` files, as Melamud, Levy and Dagan prepared them."""
    gold = {}
    for line in stem.with_suffix(".gold").read_text("latin-1").splitlines():
        if found := re.fullmatch(r".* (\d+) :: (.*)", line):
            gold[found[1]] = set(re.findall(r"\s*([^;]+) \d+;", found[2]))
    for line in stem.with_suffix(".preprocessed").read_text("latin-1").strip().split("\n"):
        word, id, index, text = line.split("\t")
        if id in gold:
            offset = sum(len(token) + 1 for token in text.split(" ")[: int(index)])
            lemma = re.sub(r"(\.[a-z])+$", "", word.lower())
            yield Trial(text, offset, POS[word[-1].lower()], gold[id], lemma)


def share_right(store: Store, trials: Sequence[Trial], with_pos: bool = True) -> float:
    hits = 0
    for text, offset, pos, gold, _ in trials:
        found = store.suggest(text, offset, 1, pos if with_pos else None)
        hits += bool(found) and found[0].term in gold
    return hits / len(trials)


def accuracy(
    store: Store, trials: Sequence[Trial], name: str, floor: float | None, with_pos: bool = True
) -> Result:
    share = share_right(store, trials, with_pos)
    goal = ("", None) if floor is None else (f"at least {floor}", share >= floor)
    measure = f"First suggestion is one that people gave: {name}"
    return Result(measure, f"{share:.3f}", "", f"{len(trials):,} sentences", *goal)


def with_model(store: Store, trials: Sequence[Trial]) -> Iterator[Result]:
    import torch

    store.use_model()
    model = load(str(store.model)).result()
    yield (ours := accuracy(store, trials, "held-out words, with the model", 0.55))
    alone = np.mean([models_own(store, model, trial) in trial.gold for trial in trials])
    gain = 100 * (float(ours.ours) - float(alone))
    against = f"the model alone: {alone:.3f}"
    yield Result("The same", ours.ours, against, f"{gain:+.1f} points", "+10 points", gain >= 10)

    def bare(trial: Trial) -> object:
        with torch.inference_mode():
            return model.network(input_ids=torch.tensor([prompt(model, trial)[0]]))

    some = trials[:: len(trials) // 15]
    spent = medians(some, lambda trial: store.suggest(trial.text, trial.offset), bare)
    yield within("`suggest` with the model", spent[0], "one forward pass", spent[1], 1.2)
    store.use_model(None)


def prompt(model: LanguageModel, trial: Trial) -> tuple[list[int], int]:
    word, space, after = trial.text[trial.offset :].partition(" ")
    return model.prompt(trial.text[: trial.offset], word, space + after)


def models_own(store: Store, model: LanguageModel, trial: Trial) -> str | None:
    """The base of the model's likeliest word that is no form of the one in the text."""
    typed = trial.text[trial.offset :].partition(" ")[0]
    for token in np.argsort(-model.chances(*prompt(model, trial)))[:50].tolist():
        word = model.tokenizer.decode([token]).strip().lower()
        try:
            match = store.lookup(word) if word.isalpha() and word != typed else None
        except UnknownTermError:
            continue
        if match and trial.word not in (terms := (match.term, *match.bases)):
            return next((term for term in terms if term in trial.gold), match.term)
    return None


def speed(store: Store, book: str, chance: random.Random) -> Iterator[Result]:
    spots = list(sample(store, book, chance))

    def in_sentence(spot: Spot) -> object:
        return store.suggest(spot.sentence, spot.within)

    ours, theirs = medians(spots, in_sentence, lambda spot: store.neighbors(spot.term))
    yield within("`suggest`, words of a novel", ours, "`neighbors` of the same", theirs, 5)
    slowest = np.percentile([seconds(lambda s=spot: in_sentence(s)) for spot in spots], 99)
    yield Result("`suggest`, 99th percentile", shown(float(slowest)))
    ours, theirs = medians(spots, lambda spot: store.suggest(book, spot.offset), in_sentence)
    yield within("`suggest` in a 1 MB document", ours, "in its sentence", theirs, 1.05)

    with Editor(store.path, book) as editor:
        requests = {spot: editor.code_action_at(spot.offset) for spot in spots}
        ours, theirs = medians(spots, lambda spot: editor.ask(requests[spot]), in_sentence)
    yield within("A code action's round trip, 1 MB document", ours, "`suggest`", theirs, 3)


def sample(store: Store, book: str, chance: random.Random) -> Iterator[Spot]:
    """Words as often as the book uses them, so mostly common ones with many senses."""
    words = [found.start() for found in re.finditer(r"\b[a-z]{3,}\b", book)]
    count = 0
    for offset in chance.sample(words, len(words)):
        word = store.word_at(book, offset)
        if word and word.term and not word.respelled and count < SAMPLE:
            start, end = book.rfind(".", 0, offset) + 1, book.find(".", offset) + 1 or len(book)
            yield Spot(offset, word.term, book[start:end], offset - start)
            count += 1
        if count == SAMPLE:
            return


def medians(inputs: Sequence[Any], *calls: Callable[[Any], object]) -> list[float]:
    """Each call's median time. They take turns by blocks, so both meet the machine's moods."""
    spent: list[list[float]] = [[] for _ in calls]
    for turn in range(4):
        for start in range(0, len(inputs), 100):
            for at in range(len(calls))[:: 1 if turn % 2 else -1]:
                block = inputs[start : start + 100]
                spent[at] += [seconds(lambda v=value, at=at: calls[at](v)) for value in block]
    return [float(np.median(each)) for each in spent]


class Editor:
    """The least client that can time `nearword lsp`: it writes a request and parses the reply."""

    def __init__(self, store: Path, text: str) -> None:
        command = [Path(sys.executable).with_name("nearword"), "--db", store, "lsp"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.text = text
        self.ask({"method": "initialize", "params": {"capabilities": CAPABILITIES}})
        self.send({"method": "initialized", "params": {}})
        document = {"uri": "file:///book.txt", "languageId": "text", "version": 1, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def code_action_at(self, offset: int) -> dict[str, Any]:
        before = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        line, character = self.text.count("\n", 0, offset), len(before.encode("utf-16-le")) // 2
        position = {"line": line, "character": character}
        params = {
            "textDocument": {"uri": "file:///book.txt"},
            "range": {"start": position, "end": position},
            "context": {"diagnostics": []},
        }
        return {"method": "textDocument/codeAction", "params": params}

    def send(self, message: dict[str, Any]) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def ask(self, request: dict[str, Any]) -> Any:
        assert self.server.stdout
        self.send({"id": 1, **request})
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            while self.server.stdout.readline().strip():
                pass
            if "id" in (reply := json.loads(self.server.stdout.read(length))):
                return reply["result"]

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *error: object) -> None:
        self.server.communicate()
