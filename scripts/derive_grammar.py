"""Make store/data/english_grammar.npz: the tagger, and the habits of words. It needs torch.

    python scripts/derive_grammar.py parsed.jsonl

parse_english.py makes the input. Only counts and fitted weights are kept, and none of the text.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from nearword.engine.suggest.habits import FOLLOWERS, PARTICLES
from nearword.engine.suggest.tagger import TAGS, USE_NAMES, WINDOW, Vocabulary
from nearword.engine.suggest.tokens import Sentence

OUTPUT = Path(__file__).parent.parent / "store" / "data" / "english_grammar.npz"
WIDTH, HIDDEN, EPOCHS, BATCH = 48, 192, 3, 512
COMMON = 40  # Uses that give a word, or an ending, a vector of its own.

_TAG_OF = dict(
    zip(
        "NN NNS VB VBP VBZ VBD VBN VBG JJ JJR JJS RB RBR RBS NNP".split(),  # noqa: SIM905
        TAGS,
        strict=False,
    )
) | {"NNPS": "name", "MD": "auxiliary", "RP": "particle", "IN": "preposition"}
_ONE = ("a", "an", "each", "every", "one", "another")


class Token(NamedTuple):
    place: int
    offset: int
    text: str
    lemma: str
    tag: str
    role: str
    head: int


class Parse:
    def __init__(self, line: str) -> None:
        self.text, rows = json.loads(line)
        self.tokens = [Token(place, *row) for place, row in enumerate(rows)]
        self.children: defaultdict[int, list[Token]] = defaultdict(list)
        for token in self.tokens:
            if token.head != token.place:
                self.children[token.head].append(token)

    def roles(self, token: Token) -> dict[str, Token]:
        return {child.role: child for child in self.children[token.place]}

    def tag(self, token: Token) -> str:
        if token.role in ("aux", "auxpass") and token.tag != "TO":
            return "auxiliary"
        return "particle" if token.role == "prt" else _TAG_OF.get(token.tag, "other")

    def use(self, token: Token, pos: str) -> str:
        uses = {"verb": self._verb, "noun": self._noun, "adjective": self._adjective}
        return f"{pos} {uses.get(pos, self._adverb)(token)}"

    def followers(self, token: Token) -> Iterator[Token]:
        """The prepositions and particles that hang on a word, after it."""
        for child in self.children[token.place]:
            if child.place > token.place and child.text in FOLLOWERS and child.role != "mark":
                yield child

    def _complement(self, token: Token) -> str:
        for child in self.children[token.place]:
            if child.role in ("xcomp", "ccomp", "acl", "relcl"):
                own = self.roles(child)
                if any(each.tag == "TO" for each in self.children[child.place]):
                    return "object infinitive" if "nsubj" in own else "infinitive"
                if child.role in ("acl", "relcl"):
                    if "mark" in own:
                        return "clause"
                elif child.role == "xcomp":
                    return "gerund" if child.tag == "VBG" else "object predicate"
                elif child.tag in ("VBD", "VBZ", "VBP") or own.keys() & {"aux", "auxpass", "mark"}:
                    # The parser also joins clauses that merely follow one another.
                    marked = child.place > token.place or '"' in self.text
                    if marked:
                        return "clause"
                else:
                    return "object predicate"
        return ""

    def _verb(self, token: Token) -> str:
        roles, complement = self.roles(token), self._complement(token)
        perfect = any(c.lemma in ("have", "'ve") for c in self.children[token.place])
        passive = "auxpass" in roles or (
            token.tag == "VBN" and not perfect and token.role in ("acl", "amod", "advcl", "acomp")
        )
        subject = roles.get("nsubj")
        gap = token.role == "relcl" and (not subject or subject.tag[0] != "W")
        has_object = passive or "dobj" in roles or "dative" in roles
        if complement in ("clause", "infinitive") and has_object:
            return f"object {complement}"
        if complement and not (complement == "gerund" and has_object):
            return complement
        if "oprd" in roles or "acomp" in roles or "attr" in roles:
            return "object predicate" if has_object else "predicate"
        if "dobj" in roles and (passive or ("dative" in roles and roles["dative"].tag != "IN")):
            return "two objects"
        return (
            "object" if has_object or (gap and not roles.keys() & {"prep", "advmod"}) else "alone"
        )

    def _noun(self, token: Token) -> str:
        children, complement = self.children[token.place], self._complement(token)
        following = self.tokens[token.place + 1 : token.place + 2]
        if complement in ("clause", "infinitive") and following[0].text in ("to", "that"):
            return complement
        if token.tag == "NNS" or any(child.text.lower() in _ONE for child in children):
            return "counted"
        if token.role in ("compound", "nmod", "amod") or [t.text for t in following] == ["-"]:
            return "modifier"
        determined = any(child.role in ("det", "poss", "nummod") for child in children)
        return "definite" if determined or token.role in ("conj", "appos", "ROOT") else "mass"

    def _adjective(self, token: Token) -> str:
        while token.role == "conj" and self.tokens[token.head].tag[0] == "J":
            token = self.tokens[token.head]
        if token.role in ("amod", "compound", "nmod") and token.head > token.place:
            return "attribute"
        if "det" in self.roles(token):
            return "head"
        complement = self._complement(token).removeprefix("object ")
        following = self.tokens[token.place + 1 : token.place + 2]
        if not complement and token.role == "acomp" and following:  # `It is clear that`
            said = self._complement(self.tokens[token.head]).removeprefix("object ")
            complement = said if following[0].text in ("to", "that") else ""
        return complement if complement in ("clause", "infinitive") else "predicate"

    def _adverb(self, token: Token) -> str:
        head = self.tokens[token.head]
        if head.tag[0] == "V" or head.tag == "MD":
            subject = self.roles(head).get("nsubj") or self.roles(head).get("nsubjpass")
            if token.place > head.place:
                return "before" if head.lemma == "be" and token.place == head.place + 1 else "after"
            return "opening" if subject and token.place < subject.place else "before"
        if token.place > head.place or "npadvmod" in self.roles(token):
            return "trailing"
        return "degree" if head.tag[0] in "JR" else "focus"


def main() -> None:
    tokens = [""] * WINDOW  # All sentences, parted by padding.
    examples: list[tuple[int, int, int]] = []  # A token's place, its tag, and its use or -1.
    habits: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        for parse in map(Parse, lines):
            _count(parse, habits)
            _add_examples(parse, tokens, examples)
    vocabulary = _vocabulary(tokens, examples)
    rows = {token: vocabulary.rows_of(token) for token in set(tokens)}
    size = max(vocabulary.classes.values()) + 1
    arrays = _fit(np.array([rows[token] for token in tokens]), np.array(examples), size)
    names = (*USE_NAMES, *FOLLOWERS)
    kept = sorted(word for word, seen in habits.items() if _uses(seen) > 1)
    counts = np.array([[habits[word][name] for name in names] for word in kept])
    counts = counts * np.minimum(1, 65_535 / counts.max(axis=1, keepdims=True))
    OUTPUT.parent.mkdir(exist_ok=True)
    np.savez_compressed(
        OUTPUT,
        rows=_lines(list(vocabulary.rows)),
        class_words=_lines(list(vocabulary.classes)),
        classes=np.array(list(vocabulary.classes.values()), np.uint16),
        habit_words=_lines(kept),
        habits=counts.round().astype(np.uint16),
        **arrays,
    )


def _uses(seen: Counter[str]) -> int:
    return sum(seen[name] for name in seen if name not in FOLLOWERS)


def _lines(words: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def _count(parse: Parse, habits: defaultdict[str, Counter[str]]) -> None:
    for token in parse.tokens:
        pos, space, _ = parse.tag(token).partition(" ")
        if not (space and token.lemma.isalpha()):
            continue
        word, followers = f"{pos} {token.lemma.lower()}", list(parse.followers(token))
        particle = next((each for each in followers if each.text in PARTICLES), None)
        if pos == "verb" and particle and particle.role in ("prt", "advmod"):
            habits[word][particle.text] += 1
            word += f" {particle.text}"
            followers = [f for f in (*followers, *parse.followers(particle)) if f != particle]
        habits[word][parse.use(token, pos)] += 1
        habits[word].update(each.text for each in followers[:1])


def _add_examples(parse: Parse, tokens: list[str], examples: list[tuple[int, int, int]]) -> None:
    """The tagger is fitted on tokens as `Sentence` cuts them, not as the parser does."""
    sentence = Sentence(parse.text, 0, reach=len(parse.text))
    parsed = {token.offset: token for token in parse.tokens}
    for at in range(len(sentence.words)):
        tokens += sentence.marks(at)
        if token := parsed.get(sentence.span(at, at).start):
            pos, space, _ = (tag := parse.tag(token)).partition(" ")
            use = USE_NAMES.index(parse.use(token, pos)) if space else -1
            examples.append((len(tokens), TAGS.index(tag), use))
        tokens.append(sentence.token(at))
    tokens += sentence.marks(len(sentence.words)) + [""] * WINDOW


def _vocabulary(tokens: list[str], examples: list[tuple[int, int, int]]) -> Vocabulary:
    words = Counter(map(str.lower, tokens))
    endings = Counter(f"-{word[-size:]}" for word in words for size in (2, 3) if len(word) > 3)
    common = [each for each, count in (words + endings).most_common() if count >= COMMON]
    shapes = ["<lower>", "<title>", "<upper>", "<number>"]
    rows = {each: row for row, each in enumerate(shapes + common, 1)}
    seen: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for place, tag, _ in examples:
        seen[tokens[place].lower()][tag] += 1
    kinds: dict[tuple[int, ...], int] = {}
    classes = {}
    for word, tags in sorted(seen.items()):
        if tags.total() > 3 and word.isalpha():  # Rarer words teach it to tag unknown ones.
            usual = tuple(tag for tag, count in tags.most_common(2) if count > tags.total() / 6)
            classes[word] = kinds.setdefault(usual, len(rows) + 1 + len(kinds))
    return Vocabulary(rows, classes)


def _fit(rows: np.ndarray, examples: np.ndarray, size: int) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    vectors = torch.nn.EmbeddingBag(size, WIDTH, mode="sum")
    torch.nn.init.normal_(vectors.weight, std=0.05)
    hidden = torch.nn.Linear(WIDTH * (2 * WINDOW + 1), HIDDEN)
    output = torch.nn.Linear(HIDDEN, len(TAGS) + len(USE_NAMES))
    parameters = torch.nn.ModuleList([vectors, hidden, output]).parameters()
    optimizer = torch.optim.AdamW(parameters, weight_decay=0.02, fused=True)
    # Words such as `the` are half of any text, and are never in doubt.
    easy = np.isin(examples[:, 1], [TAGS.index("other"), TAGS.index("preposition")])
    examples = examples[~easy | (chance.random(len(examples)) < 0.25)]
    held, examples = examples[::100], np.delete(examples, np.s_[::100], axis=0)
    order = np.concatenate([chance.permutation(len(examples)) for _ in range(EPOCHS)])
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 5e-3, len(order) // BATCH + 1, pct_start=0.05
    )

    def scores(batch: np.ndarray, forget: float) -> tuple[torch.Tensor, ...]:
        window = rows[batch[:, :1] + np.arange(-WINDOW, WINDOW + 1)].reshape(-1, 4)
        # Hiding a word now and then keeps its usual tag from outweighing its place.
        hide = chance.random(len(window))
        window[hide < forget, 0] = 0
        window[hide < forget / 3, 1] = 0
        summed = vectors(torch.from_numpy(window)).reshape(len(batch), -1)
        return output(hidden(summed).relu()).split([len(TAGS), len(USE_NAMES)], dim=1)

    loss = torch.nn.CrossEntropyLoss(ignore_index=-1)
    for start in range(0, len(order), BATCH):
        batch = examples[order[start : start + BATCH]]
        (tags, uses), right = scores(batch, 0.12), torch.from_numpy(batch)
        optimizer.zero_grad()
        (loss(tags, right[:, 1]) + loss(uses, right[:, 2])).backward()
        optimizer.step()
        schedule.step()
    held = held[held[:, 2] >= 0]
    for name, found, right in zip(("Tags", "Uses"), scores(held, 0), held.T[1:], strict=True):
        share = (found.argmax(1).numpy() == right).mean()
        print(f"{name} as the parser's, on words held back: {share:.3f}")
    layers = {"vectors": vectors.weight, "hidden": hidden.weight, "hidden_bias": hidden.bias}
    layers |= {"output": output.weight, "output_bias": output.bias}
    return {name: each.detach().numpy().astype(np.float16) for name, each in layers.items()}


if __name__ == "__main__":
    main()
