"""Kill a writer at random moments, or fill its disk, and see that the store is whole each time.

The writer prints each step before it starts and once it is acknowledged. A step leaves a mark,
several terms, a text or a row, so that the store shows whether it is there whole, or not at all.
"""

import argparse
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from nearword import NearwordError, Store, migrations

_LATER = """
from alembic import op
revision, down_revision = "later", {head!r}
def upgrade():
    op.get_bind().exec_driver_sql({sql!r})
"""
_SLOW = """
CREATE TABLE later (n);
WITH t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t LIMIT 200000) INSERT INTO later SELECT n FROM t
"""


def add_revision(folder: Path, sql: str = _SLOW) -> None:
    """Make this process a later Nearword, whose schema has one more revision."""
    copy = shutil.copytree(migrations.__path__[0], folder / "migrations", dirs_exist_ok=True)
    script = _LATER.format(head=migrations.REVISIONS[-1], sql=sql)
    (copy / "versions" / "later.py").write_text(script)
    migrations.__path__ = [str(copy)]
    migrations.REVISIONS += ("later",)


def _edit(store: Store, terms: list[str], hub: str) -> None:
    store.add_clique([*terms, hub])


def _batch(store: Store, terms: list[str], hub: str) -> None:
    with store.batch():
        for term in terms:
            store.add_synonym(term, hub)


def _import(store: Store, terms: list[str], hub: str) -> None:
    lines = "".join(f"{term}, {terms[at - 1]}\n" for at, term in enumerate(terms))
    store.import_file(BytesIO(lines.encode()), "solr", source=terms[0])


def _learn(store: Store, terms: list[str], hub: str) -> None:
    word = "".join(chr(ord("a") + int(c)) if c.isdigit() else c for c in terms[0])
    store.learn_text(f"The word {word} was here. " * 200, source=terms[0])


def _rule(store: Store, terms: list[str], hub: str) -> None:
    store.add_rule(terms, [hub])


def _correction(store: Store, terms: list[str], hub: str) -> None:
    typos = [f"typo {term}" for term in terms]
    store.add_clique([*typos, f"twin {terms[0]}", hub])
    with store.batch():
        for typo, term in zip(typos, terms, strict=True):
            store.rename_term(typo, term)
        store.merge_terms(f"twin {terms[0]}", terms[0])
        store.label_term(terms[0], hub, ["rare"])


def _request(store: Store, terms: list[str], hub: str) -> None:
    store.accept(store.request(lambda: _edit(store, terms, hub)).id)


def _with_a_row(store: Store, terms: list[str], hub: str) -> None:
    with store.batch():
        store.sql("INSERT INTO mine VALUES (?)", terms[:1])
        _edit(store, terms[1:], hub)


def _fork(store: Store, terms: list[str], hub: str) -> None:
    """The child outlives a kill, and finishes its edit alone."""
    if not (child := os.fork()):
        with suppress(NearwordError):
            _edit(store, terms, hub)
            os._exit(0)
        os._exit(1)
    if os.waitpid(child, 0)[1]:
        raise NearwordError("The child had no room on the disk.")


def _restore(store: Store, terms: list[str], hub: str) -> None:
    store.backup(copy := store.path.with_name(f"{terms[0]}.db"))
    with Store.open(copy) as backup:
        _edit(backup, terms, hub)
    store.restore(copy)
    copy.unlink()


def _purge(store: Store, terms: list[str], hub: str) -> None:
    store.purge()


# Each kind of step, the number of marks that it leaves, and how often it is undone afterwards.
_STEPS = {
    "edit": (_edit, 3, 0.4),
    "batch": (_batch, 10, 0.4),
    "import": (_import, 300, 1),
    "learn": (_learn, 1, 0.4),
    "rule": (_rule, 3, 0.4),
    "correction": (_correction, 3, 0.4),
    "request": (_request, 3, 0.4),
    "with a row": (_with_a_row, 3, 0),
    "fork": (_fork, 3, 0.4),
    "restore": (_restore, 3, 0.4),
    "purge": (_purge, 0, 0),
}


def write(path: Path, seed: int, steps: int) -> None:
    rng = random.Random(seed)
    with Store.open(path) as store:
        for step in range(steps):
            kind, tag = rng.choice(list(_STEPS)), f"s{seed}x{step}x"
            make, marks, undone = _STEPS[kind]
            print(json.dumps([kind, tag, "doubt"]), flush=True)
            make(store, [f"{tag}{number}" for number in range(marks)], f"hub{rng.randrange(9)}")
            print(json.dumps([kind, tag, "there"]), flush=True)
            if rng.random() < undone:
                print(json.dumps(["undo", tag, "doubt"]), flush=True)
                store.undo(store.history(1)[0].revision)
                print(json.dumps(["undo", tag, "gone"]), flush=True)


def check(path: Path, printed: str) -> str:
    """Assert that the store holds what was acknowledged. Returns the step that was cut short."""
    kinds, states, cut = {}, {}, "start"
    for line in printed.splitlines(keepends=True):
        if line.startswith("[") and line.endswith("\n"):
            cut, tag, states[tag] = json.loads(line)
            kinds.setdefault(tag, cut)
    with Store.open(path) as store:
        texts = [source.name for source in store.sources() if source.format == "text"]
        others = texts + [mark for (mark,) in store.sql("SELECT * FROM mine")]
        for tag, state in states.items():
            marks, whole = len(store.terms(tag)) + others.count(f"{tag}0"), _STEPS[kinds[tag]][1]
            allowed = {"there": [whole], "gone": [0], "doubt": [0, whole]}[state]
            assert marks in allowed, f"{kinds[tag]} {tag} should be {state}, and left {marks} marks"
        assert (differences := store.verify()) == [], differences
    return cut


def _start(path: Path, *arguments: object) -> subprocess.Popen[str]:
    command = [sys.executable, __file__, "--child", json.dumps([str(path), *arguments])]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert child.stdout and child.stdout.readline() == "ready\n"
    return child


def _child(path: str, seed: int, migrate: bool, room: int | None) -> None:
    if migrate:
        import alembic.command  # noqa: F401  So that the kill falls in the migration, not before.

        import nearword.models.tables  # noqa: F401

        add_revision(Path(path).parent)
    if room:  # Writes past this size fail, as on a full disk.
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    print("ready", flush=True)
    try:
        write(Path(path), seed, 0 if migrate else 10_000)
    except NearwordError as error:
        print(f"refused: {error}")


def _check_migration(path: Path, child: subprocess.Popen[str]) -> str:
    """The upgrade is there whole or not at all, and the next open completes it."""
    child.communicate()
    assert child.returncode <= 0, "the upgrade failed with a traceback"
    code = (
        "from trial_crashes import *; path = Path(sys.argv[1]); add_revision(path.parent)\n"
        "with Store.open(path) as store:\n"
        "    assert store.sql('SELECT count(*) FROM later') == [(200000,)] and not store.verify()"
    )
    subprocess.run([sys.executable, "-c", code, path], cwd=Path(__file__).parent, check=True)
    return "migration"


def trial(folder: Path, runs: int, *, full: bool, seed: int = 0) -> Counter[str]:
    """How often each kind of step was cut short. One run in five is a migration."""
    rng, cut, names = random.Random(seed), Counter[str](), count()
    for run in range(runs):
        # A writer that runs until the disk is full makes its store large, so those start afresh.
        path = folder / f"store{run // 5 if full else 0}.db"
        if not path.exists():
            with Store.create(path, dimensions=256, nonzeros=16) as store:
                store.sql("CREATE TABLE mine (mark)")
        migrate, target = run % 5 == 4, path
        if migrate:
            target = Path(shutil.copy(path, folder / f"copy{next(names)}.db"))
        room = path.stat().st_size + rng.randrange(1, 900_000) if full else None
        child = _start(target, run, migrate, room)
        if not full:
            time.sleep(rng.uniform(0, 0.08 if migrate else 0.6))
            child.kill()
        if migrate:
            cut[_check_migration(target, child)] += 1
            target.unlink()
        else:
            printed = child.communicate()[0]
            assert not full or "disk" in printed.splitlines()[-1], printed[-300:]
            cut[check(path, printed)] += 1
    return cut


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--child", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        _child(*json.loads(args.child))
        return
    for name, full in (("Killed", False), ("Out of disk", True)):
        with TemporaryDirectory() as folder:
            print(f"{name}, and whole after each:", dict(trial(Path(folder), args.runs, full=full)))


if __name__ == "__main__":
    main()
