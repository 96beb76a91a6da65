"""Commands for spelling, orthography and learned text."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, astuple, fields
from typing import Annotated, Any, Literal

import typer

from nearword.interfaces.cli.app import K, Run, Term, command
from nearword.interfaces.cli.output import counted, say, table
from nearword.interfaces.cli.queries import Offensive, marked
from nearword.models.results import Method
from nearword.models.text_results import ArchitectureName, MeaningSource, Spacing

SPELLING, TEXT = "Spelling", "Learned text"

Word = Annotated[str, typer.Argument(help="Any string.", show_default=False)]
In = Annotated[ArchitectureName, typer.Option(help="The kind of vector.")]
Kept = Annotated[ArchitectureName, typer.Argument(help="The kind of vector.", show_default=False)]
Spaced = Annotated[Spacing, typer.Option(help="How the positions of letters are spread.")]
Edges = Annotated[float, typer.Option(help="The weight of first and last letters. Try 1.25.")]
Weight = Annotated[float, typer.Option(help="From 0 (all spelling) to 1 (all meaning).")]
Least = Annotated[int, typer.Option(help="Leave out words that occur less often.")]
Most = Annotated[
    int | None,
    typer.Option(help="Leave out words that occur more often. Default: the commonest few."),
]

_TOO_LITTLE = "Nothing found. Learn more text, or lower --min-frequency."


def _show(run: Run, found: Sequence[Any], empty: str = "Nothing found.") -> None:
    headers = [each.name for each in fields(found[0]) if each.name != "offensive"] if found else []
    rows = (
        [marked(text, getattr(each, "offensive", False)), *rest[: len(headers) - 1]]
        for each in found
        for text, *rest in [astuple(each)]
    )
    run.show(found, lambda: table(headers, rows, empty))


@command(SPELLING)
def spell(run: Run, word: Word, k: K = 5, offensive: Offensive = False) -> None:
    """The terms that a word may be a misspelling of."""
    _show(run, run.store.spell(word, k, offensive=offensive))


@command(SPELLING)
def orthographic_neighbors(
    run: Run,
    word: Word,
    k: K = 20,
    architecture: In = "real",
    spacing: Spaced = "angle",
    edge_weight: Edges = 1,
    offensive: Offensive = False,
) -> None:
    """The terms that have like letters in like places."""
    find = run.store.orthographic_neighbors
    _show(
        run,
        find(word, k, architecture, spacing=spacing, edge_weight=edge_weight, offensive=offensive),
    )


@command(SPELLING)
def orthographic_similarity(
    run: Run,
    a: Word,
    b: Word,
    architecture: In = "real",
    spacing: Spaced = "angle",
    edge_weight: Edges = 1,
) -> None:
    """How alike two strings are written."""
    compare = run.store.orthographic_similarity
    found = compare(a, b, architecture, spacing=spacing, edge_weight=edge_weight)
    run.show({"similarity": found}, lambda: say(f"{found:.4f}"))


@command(SPELLING)
def blended_neighbors(
    run: Run,
    word: Term,
    k: K = 20,
    architecture: In = "real",
    weight: Weight = 0.5,
    meaning: Annotated[
        MeaningSource, typer.Option(help="Where meaning comes from.")
    ] = "dictionary",
    min_frequency: Least = 5,
    max_frequency: Most = None,
    offensive: Offensive = False,
) -> None:
    """The words closest in meaning and spelling together."""
    limits: Any = {"min_frequency": min_frequency, "max_frequency": max_frequency}
    find = run.store.blended_neighbors
    _show(run, find(word, k, architecture, weight, meaning, offensive=offensive, **limits))


@command(SPELLING)
def build_index(run: Run, architecture: Kept) -> None:
    """Keep every term's full orthographic vector: 0.5 to 4 kB a term. `spell` needs none."""
    store = run.store
    with run.progress() as progress:
        store.build_index(architecture, progress)
    _changed(run, f"Built the {architecture} index of {store.path}")


@command(SPELLING)
def drop_index(run: Run, architecture: Kept) -> None:
    """Remove what build-index made."""
    run.store.drop_index(architecture)
    _changed(run, f"Dropped the {architecture} index of {run.store.path}")


@command(SPELLING)
def indexes(run: Run) -> None:
    """The indexes that build-index made."""
    _show(run, run.store.indexes(), "No index has been built.")


def _changed(run: Run, message: str) -> None:
    run.show({"store": str(run.store.path), "indexes": run.store.indexes()}, lambda: say(message))


@command(TEXT, signed=True)
def learn(
    run: Run,
    files: Annotated[
        list[str], typer.Argument(help="Plain text, or - for standard input.", show_default=False)
    ],
    source: Annotated[
        str | None, typer.Option(help="The source's name. One that exists is replaced.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="If the files aren't UTF-8.")] = None,
) -> None:
    """Learn how words are used. The dictionary's own answers stay as they are."""
    store = run.store
    origins = [sys.stdin.buffer if file == "-" else file for file in files]
    with run.progress() as progress:
        report = store.learn(
            origins, source=source, encoding=encoding, progress=progress, **run.signature
        )

    def as_text() -> None:
        if report.learned:
            texts = counted(len(report.learned), "text")
            say(f"Revision {report.revision} of {store.path}: learn {texts}")
            rows = ((text.source, text.words, text.sentences) for text in report.learned)
            table(("source", "words", "sentences"), rows)
        say(*(f"{store.path} already holds {text.source}." for text in report.unchanged))

    run.show({"store": str(store.path), **asdict(report)}, as_text)


@command(TEXT)
def corpus_neighbors(
    run: Run,
    word: Annotated[str, typer.Argument(help="A word of the text.", show_default=False)],
    k: K = 20,
    method: Annotated[Method, typer.Option(help="Exact profiles, or random vectors.")] = "exact",
    min_frequency: Least = 5,
    max_frequency: Most = None,
    offensive: Offensive = False,
) -> None:
    """The words that stand in the same places as a word."""
    find = run.store.corpus_neighbors
    found = find(
        word,
        k,
        method,
        min_frequency=min_frequency,
        max_frequency=max_frequency,
        offensive=offensive,
    )
    _show(run, found, _TOO_LITTLE)


@command(TEXT)
def contexonyms(
    run: Run,
    term: Term,
    k: K = 40,
    min_frequency: Least = 5,
    max_frequency: Most = None,
    offensive: Offensive = False,
) -> None:
    """The words that share sentences with a term, grouped into senses."""
    found = run.store.contexonyms(
        term, k, min_frequency=min_frequency, max_frequency=max_frequency, offensive=offensive
    )
    senses = defaultdict(list)
    for each in sorted(found, key=lambda each: each.sense is None):
        senses[each.sense or "other"].append(marked(each.term, each.offensive))
    run.show(found, lambda: table(("sense", "contexonyms"), senses.items(), _TOO_LITTLE))


@command(TEXT)
def collocations(
    run: Run,
    term: Term,
    k: K = 20,
    min_frequency: Least = 5,
    max_frequency: Most = None,
    offensive: Offensive = False,
) -> None:
    """A term with the words that come right before or after it."""
    find = run.store.collocations
    found = find(
        term, k, min_frequency=min_frequency, max_frequency=max_frequency, offensive=offensive
    )
    rows = ((marked(each.phrase, each.offensive), each.association, each.count) for each in found)
    run.show(found, lambda: table(("phrase", "association", "count"), rows, _TOO_LITTLE))


@command(TEXT)
def similar_sentences(
    run: Run,
    sentence: Annotated[str, typer.Argument(help="In quotes.", show_default=False)],
    k: K = 10,
    architecture: Annotated[
        Literal["complex", "binary"], typer.Option(help="The kind of vector.")
    ] = "complex",
    weight: Weight = 0.5,
    min_frequency: Least = 5,
    max_frequency: Most = None,
) -> None:
    """The learned sentences that have like words in like places."""
    limits: Any = {"min_frequency": min_frequency, "max_frequency": max_frequency}
    found = run.store.similar_sentences(sentence, k, architecture, weight, **limits)
    rows = ((each.similarity, each.source, each.sentence) for each in found)
    run.show(found, lambda: table(("similarity", "source", "sentence"), rows))
