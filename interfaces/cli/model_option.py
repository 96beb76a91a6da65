"""`--model`, whose value may be left out."""

from pathlib import Path
from typing import Annotated

import typer

from nearword.models.suggestions import DEFAULT_MODEL

ModelOption = Annotated[
    str | None,
    typer.Option(
        help="Reorder replacements with a language model: a hub name or a folder."
        f" Alone, it takes {DEFAULT_MODEL}.",
        metavar="[NAME]",
        show_default=False,
    ),
]


def with_model_named(arguments: list[str]) -> list[str]:
    """Gives a bare `--model` its value, since Typer has no option that may lack one."""
    named = list(arguments)
    for at, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument == "--model" and not _names_model("".join(arguments[at + 1 : at + 2])):
            named[at] = f"--model={DEFAULT_MODEL}"
    return named


def _names_model(argument: str) -> bool:
    """A sentence after the flag is the writer's, and must not be sent to a hub as a name."""
    if not argument or argument.startswith("-"):
        return False
    return len(argument.split()) == 1 or (len(argument) < 250 and Path(argument).is_dir())
