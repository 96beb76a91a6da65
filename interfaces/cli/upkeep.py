"""Commands that make a store, and look after its file."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nearword.interfaces.cli.app import Run, command
from nearword.interfaces.cli.files import FILES, Language, Target
from nearword.interfaces.cli.output import say, table
from nearword.models.entries import Weighting
from nearword.store.store import Store, english_path


@command(FILES)
def init(
    run: Run,
    dimensions: Annotated[int, typer.Option(help="Coordinates of a vector.")] = 2500,
    nonzeros: Annotated[int, typer.Option(help="Nonzero coordinates of a seed.")] = 100,
    language: Language = None,
    salt: Annotated[str | None, typer.Option(help="Another salt gives other seeds.")] = None,
    weighting: Annotated[
        Weighting, typer.Option(help="By a wordnet's usage, or by cliques alone as in the paper.")
    ] = "usage",
) -> None:
    """Make an empty store at --db."""
    with Store.create(run.named("init"), dimensions, nonzeros, language, salt, weighting) as store:
        run.show(store.info(), lambda: say(f"Made {store.path}"))


@command(FILES)
def info(run: Run) -> None:
    """What the store holds, and the noise of its vectors."""
    found = run.store.info()
    facts = asdict(found)
    facts["noise"] = (
        f"{found.noise.deviation:.3f} (standard deviation, by vectors, of unrelated terms); "
        f"1 pair in 10,000 passes {found.noise.one_in_10000:.2f}"
    )
    facts["seeds"] = f"10^{found.noise.log10_seeds:.0f} possible"
    rows = ((name, f"{v:,}" if isinstance(v, int) else v) for name, v in facts.items())
    run.show(found, lambda: table(("", ""), rows))


@command(FILES)
def verify(run: Run) -> None:
    """Compare the derived data with a fresh build. Exits with 1 if they differ."""
    store = run.store
    with run.progress() as progress:
        found = store.verify(progress)
    verdict = "`rebuild` mends derived data." if found else f"{store.path} is sound."
    run.show(found, lambda: say(*found, verdict))
    if found:
        raise typer.Exit(1)


@command(FILES)
def rebuild(run: Run) -> None:
    """Derive cliques, profiles, vectors and indexes afresh."""
    store = run.store
    with run.progress() as progress:
        store.rebuild(progress)
    run.show({"store": str(store.path)}, lambda: say(f"Rebuilt {store.path}"))


@command(FILES)
def backup(run: Run, file: Target) -> None:
    """Copy the store to a new file, safely, even while it is being edited."""
    run.store.backup(file)
    data = {"store": str(run.store.path), "backup": str(file.resolve())}
    run.show(data, lambda: say(f"Copied {data['store']} to {data['backup']}"))


@command(FILES)
def restore(
    run: Run, file: Annotated[Path, typer.Argument(help="A backup.", show_default=False)]
) -> None:
    """Put a backup in place of the store, safely, even while it is in use. It can't be undone."""
    target = (run.db or english_path()).resolve()
    damaged = Store.recover(target, file)
    data = {
        "store": str(target),
        "backup": str(file.resolve()),
        "damaged": damaged and str(damaged),
    }
    kept = [f"The damaged file is now {damaged}"] if damaged else []
    run.show(data, lambda: say(f"Restored {target} from {data['backup']}", *kept))
