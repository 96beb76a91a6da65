"""What every command shares: `--db`, `--json`, and the store that they name."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, wraps
from pathlib import Path
from typing import Annotated, Any, Concatenate, ParamSpec

import orjson
import typer

from nearword.models.authors import Signature
from nearword.models.errors import InputError
from nearword.models.files import Progress, no_progress
from nearword.store.store import Store, english_path

P = ParamSpec("P")

Db = Annotated[
    list[Path] | None,
    typer.Option(help="The store. Default: NEARWORD_DB, else built-in English.", metavar="FILE"),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Author = Annotated[
    str | None, typer.Option(help="Who does it. Default: NEARWORD_AUTHOR, else your login name.")
]
Reason = Annotated[str | None, typer.Option(help="Why, for the history.")]
AsRequest = Annotated[bool, typer.Option("--request", help="Ask an editor to accept the edit.")]
K = Annotated[int, typer.Option("-k", "--k", help="How many results.", min=1)]
Term = Annotated[str, typer.Argument(help="A word or phrase.", show_default=False)]

app = typer.Typer(
    name="nearword",
    help="A live thesaurus: a synonym dictionary and its semantic space in one SQLite file.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Run:
    """One run of a command."""

    def __init__(self, dbs: list[Path], json: bool) -> None:
        self.dbs, self.json = dbs, json
        self.signature = Signature()  # Of the revision that the command makes.
        self.as_request = False
        self.resources = ExitStack()

    @property
    def db(self) -> Path | None:
        if self.dbs[1:]:
            raise InputError("This command takes one --db. Only `lsp` takes several.")
        return self.dbs[0] if self.dbs else None

    @cached_property
    def store(self) -> Store:
        if self.db:
            return self.resources.enter_context(Store.open(self.db))
        if english_path().exists():
            return self.resources.enter_context(Store.english())
        print(f"Building the English store, once, in {english_path()}", file=sys.stderr)
        with self.progress() as progress:
            return self.resources.enter_context(Store.english(progress=progress))

    def named(self, command: str) -> Path:
        if not self.db:
            raise InputError(f"Name the store: nearword --db FILE {command} ...")
        return self.db

    def show(self, data: object, as_text: Callable[[], object]) -> None:
        """Print `data` as JSON if that was asked for, and else call `as_text`."""
        if self.json:
            options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
            sys.stdout.buffer.write(orjson.dumps(data, _plain, options))
        else:
            as_text()

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        """A progress bar on standard error, if that is a terminal."""
        if not sys.stderr.isatty():
            yield no_progress
            return
        from rich import progress as bars
        from rich.console import Console

        columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn()
        with bars.Progress(
            *columns,
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
        ) as bar:
            task = bar.add_task("", total=None)

            def report(stage: str, done: int, total: int | None) -> None:
                bar.tasks[0].total = total
                bar.update(task, description=stage, completed=done)

            yield report


def _plain(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)


@app.callback()
def _options(
    context: typer.Context,
    db: Db = None,
    json: Json = False,
) -> None:
    named = os.environ.get("NEARWORD_DB")  # Typer would split it, as it does for any list.
    context.obj = Run(db or ([Path(named)] if named else []), json)


def command(
    panel: str, name: str | None = None, *, signed: bool = False, edits: bool = False
) -> Callable[[Callable[Concatenate[Run, P], None]], Callable[Concatenate[Run, P], None]]:
    """Register a function of a `Run`. `--db` and `--json` work after the command's name too.

    A `signed` command also takes `--author` and `--reason`, which it finds in `Run.signature`. One
    that `edits` the dictionary takes those and `--request`, and runs its edit with `perform`.
    """

    def register(
        function: Callable[Concatenate[Run, P], None],
    ) -> Callable[Concatenate[Run, P], None]:
        @wraps(function)
        def invoke(context: typer.Context, db: list[Path] | None, json: bool, **given: Any) -> None:
            run = Run(db or context.obj.dbs, json or context.obj.json)
            run.as_request = given.pop("request") if edits else False
            if signed or edits:
                run.signature = Signature(author=given.pop("author"), reason=given.pop("reason"))
            with run.resources:
                function(run, **given)  # type: ignore[call-arg]

        keyword = inspect.Parameter.KEYWORD_ONLY
        shared: list[tuple[str, Any, Any]] = [("request", False, AsRequest)] * edits
        shared += [("author", None, Author), ("reason", None, Reason)] * (signed or edits)
        parameters = [
            *list(inspect.signature(function).parameters.values())[1:],
            *(inspect.Parameter(n, keyword, default=d, annotation=a) for n, d, a in shared),
            inspect.Parameter("context", keyword, annotation=typer.Context),
            inspect.Parameter("db", keyword, default=None, annotation=Db),
            inspect.Parameter("json", keyword, default=False, annotation=Json),
        ]
        invoke.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        invoke.__annotations__ = {each.name: each.annotation for each in parameters}
        app.command(name, rich_help_panel=panel)(invoke)
        return function

    return register
