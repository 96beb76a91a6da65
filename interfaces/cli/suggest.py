"""Commands for writers and their editors."""

import re
import sys
from typing import Annotated

import typer

from nearword.interfaces.cli.app import K, Run, command
from nearword.interfaces.cli.output import table
from nearword.models.entries import PartOfSpeech
from nearword.models.errors import InputError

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
    offensive: Offensive = False,
) -> None:
    """Replacements for a word in its sentence, ready to insert."""
    if text == "-":  # As bytes, so that a CRLF still counts as two in the offsets.
        text = sys.stdin.buffer.read().decode(errors="surrogateescape")
    found = run.store.suggest(text, _offset(text, at), k, pos, offensive=offensive)
    rows = ((s.replacement, s.term, s.pos, s.relation, s.score) for s in found)
    run.show(found, lambda: table(("replacement", "term", "pos", "relation", "score"), rows))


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
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Some editors pass it.
) -> None:
    """The language server, on standard input and output, for your editor to start."""
    from nearword.interfaces.lsp.server import serve

    serve(run.db, k, offensive)
