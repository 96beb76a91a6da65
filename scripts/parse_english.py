"""Parse public English text, for derive_grammar.py. It needs spaCy and its en_core_web_sm.

    python scripts/parse_english.py NLTK_DATA/corpora /usr/share/wordnet > parsed.jsonl

Each line is a sentence and its tokens: offset, text, lemma, tag, dependency and the head's number.
None of the text is among that which the benchmarks draw on.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import spacy

BOOKS = ("austen-emma", "austen-persuasion", "bryant", "burgess", "carroll", "chesterton", "edge")
_SPEECHES = ("state_union/*.txt", "inaugural/19*.txt", "europarl_raw/english/*.en")
# CoInCo's sentences are from MASC's news and fiction, so those are left out.
_LEFT_OUT = ("newspaper", "fiction", "ficlets", "spam", "twitter", "email")
_DETACHED = re.compile(r" (?=[,.;:?!)%]|n't|'(?:s|re|ve|ll|d|m)\b)|(?<=') (?=s\b)|(?<=[($]) ")


def paragraphs(corpora: Path, wordnet: Path) -> Iterator[str]:
    for file in sorted(wordnet.glob("data.*")):
        for line in file.read_text("latin-1").splitlines():
            gloss = line.partition(" | ")[2]
            yield from (f"{each[0].upper()}{each[1:]}." for each in re.findall('"([^"]+)"', gloss))
            if len(definition := gloss.partition('; "')[0].strip()) > 80:
                yield definition
    for pattern in _SPEECHES:
        for file in sorted(corpora.glob(pattern)):
            for line in file.read_text("utf-8", "replace").splitlines():
                yield _DETACHED.sub("", line)
    for book in BOOKS:
        for file in sorted(corpora.glob(f"gutenberg/{book}*")):
            yield from re.split(r"\n\s*\n", file.read_text("latin-1").replace("--", "—"))
    masc = corpora / "masc_tagged"
    for name, genre in map(str.split, (masc / "categories.txt").read_text().splitlines()):
        if genre not in _LEFT_OUT and (masc / name).exists():
            for line in (masc / name).read_text("utf-8", "replace").splitlines():
                yield _DETACHED.sub("", re.sub(r"_\S+", "", line))


def main() -> None:
    parser = spacy.load("en_core_web_sm", exclude=["ner"])
    texts = (" ".join(text.split()) for text in paragraphs(*map(Path, sys.argv[1:])))
    for document in parser.pipe(filter(None, texts), batch_size=256):
        for sentence in document.sents:
            tokens = [
                (
                    t.idx - sentence.start_char,
                    t.text,
                    t.lemma_,
                    t.tag_,
                    t.dep_,
                    t.head.i - sentence.start,
                )
                for t in sentence
            ]
            print(json.dumps([sentence.text, tokens]))


if __name__ == "__main__":
    main()
