"""Commands for writers and their editors."""

import re
import sys
from typing import Annotated

import typer

from nearword.interfaces.cli.app import K, Run, command
from nearword.interfaces.cli.model_option import ModelOption
from nearword.interfaces.cli.output import say, table
from nearword.models.entries import PartOfSpeech
from nearword.models.errors import InputError, listed
from nearword.models.suggestions import Suggestion

WRITE = "Write"

Offensive = Annotated[
    bool, typer.Option("--offensive", help="Offer vulgar and disparaging senses too.")
]


@command(WRITE)
def suggest(
    run: Run,
    text: Annotated[str, typer.Argument(help="A sentence, or - for standard input.")],
    at: Annotated[str, typer.Argument(help="A word of the text, or its offset from 0.")],
    k: K = 10,
    pos: Annotated[PartOfSpeech | None, typer.Option(help="The word's part of speech.")] = None,
    sense: Annotated[
        int | None, typer.Option(help="Only this sense, as the table numbers them.", min=1)
    ] = None,
    offensive: Offensive = False,
    model: ModelOption = None,
) -> None:
    """Replacements for a word in its sentence, ready to insert."""
    if text == "-":  # As bytes, so that a CRLF still counts as two in the offsets.
        text = sys.stdin.buffer.read().decode(errors="surrogateescape")
    offset = _offset(text, at)
    run.store.use_model(model)
    found = run.store.suggest(text, offset, k, pos, offensive=offensive, sense=sense)
    run.show(found, lambda: _print(found))


def _print(found: list[Suggestion]) -> None:
    if found and found[0].relation == "spelling":
        say(f"Did you mean {listed((s.replacement[len(s.article) :] for s in found), 'or')}?")
        return
    for heading, ready in (("replacement", True), ("check the grammar", False)):
        rows = [
            (s.replacement, s.term, s.pos, s.sense, s.relation, s.score)
            for s in found
            if s.ready == ready
        ]
        if rows or (ready and not found):
            table((heading, "term", "pos", "sense", "relation", "score"), rows)


def _offset(text: str, at: str) -> int:
    if re.fullmatch("[0-9]{1,18}", at):
        return int(at)
    whole = rf"(?<![^\W_]){re.escape(at)}(?![^\W_])"
    if at and (found := re.search(whole, text) or re.search(whole, text, re.IGNORECASE)):
        return found.start()
    raise InputError(f'The text has no word "{at}". Give one of its words, or an offset.')


@command(WRITE)
def lsp(
    run: Run,
    k: Annotated[int, typer.Option("-k", "--k", help="How many replacements.", min=1, max=100)] = 8,
    offensive: Offensive = False,
    model: ModelOption = None,
    english: Annotated[
        bool, typer.Option("--english", help="Use the built-in store beside those of --db.")
    ] = False,
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Some editors pass it.
) -> None:
    """The language server, for your editor to start. Repeat --db for several languages."""
    from nearword.interfaces.lsp.server import serve

    paths = [*run.dbs, None] if english or not run.dbs else run.dbs
    if not serve(paths, k, offensive, model):
        raise typer.Exit(1)
