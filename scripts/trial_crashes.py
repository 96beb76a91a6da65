"""Kill a writer at random moments, or fill its disk, and see that the store is whole each time.

The writer prints each step before it starts and once it is acknowledged. A step leaves a mark,
several terms or words at once, so that the store shows whether it is there whole, or not at all.
"""

import argparse
import json
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from nearword import NearwordError, Store, migrations

_SIZES = {"edit": 3, "batch": 10, "import": 300, "learn": 1}  # The marks that each step leaves.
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


def write(path: Path, seed: int, steps: int) -> None:
    rng = random.Random(seed)
    with Store.open(path) as store:
        for step in range(steps):
            kind, tag = rng.choice(list(_SIZES)), f"s{seed}x{step}x"
            terms = [f"{tag}{number}" for number in range(_SIZES[kind])]
            print(json.dumps([kind, tag, "doubt"]), flush=True)
            if kind == "edit":
                store.add_clique([*terms, f"hub{rng.randrange(9)}"])
            elif kind == "batch":
                with store.batch():
                    for term in terms:
                        store.add_synonym(term, f"hub{rng.randrange(9)}")
            elif kind == "import":
                lines = "".join(f"{term}, {terms[at - 1]}\n" for at, term in enumerate(terms))
                store.import_file(BytesIO(lines.encode()), "solr", source=tag)
            else:
                words = "".join(chr(ord("a") + int(c)) if c.isdigit() else c for c in tag)
                (path.parent / tag).write_text(f"The word {words} was here. " * 200)
                store.learn(path.parent / tag)
            print(json.dumps([kind, tag, "there"]), flush=True)
            if kind == "import" or rng.random() < 0.4:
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
        for tag, state in states.items():
            marks, whole = len(store.terms(tag)) + texts.count(tag), _SIZES[kinds[tag]]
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
            Store.create(path, dimensions=256, nonzeros=16).close()
        migrate, target = run % 5 == 4, path
        if migrate:
            target = Path(shutil.copy(path, folder / f"copy{next(names)}.db"))
        room = path.stat().st_size + rng.randrange(1, 900_000) if full else None
        child = _start(target, run, migrate, room)
        if not full:
            time.sleep(rng.uniform(0, 0.08 if migrate else 0.3))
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
