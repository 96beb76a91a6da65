"""The installed command, as a user runs it."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.main import get_command

from nearword import Store
from nearword.interfaces.cli.commands import app

NEARWORD = Path(sys.executable).with_name("nearword")


@pytest.fixture
def run(nearword, example):
    return lambda *arguments, **options: nearword("--db", example.path, *arguments, **options)


def test_every_command_takes_json_and_db():
    for name, command in get_command(app).commands.items():
        assert {"--json", "--db"} <= {flag for each in command.params for flag in each.opts}, name


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("neighbors big --without large -k 1", "grown"),
        ("opposites big", "antonym"),
        ("senses big", "huge, large"),
        ("similarity big small", "-0.7296"),
        ("distance huge large", "0.0000"),
        ("matrix big large", "0.688"),
        ("explain big large", "big, huge, large"),
        ("separation huge adult", "3: huge > big > grown > adult"),
        ("overlap big huge", "3"),
        ("neighborhood adult", "adult\ngrown"),
        ("cliques grown", "adult, grown\nbig, grown"),
        ("terms --prefix l", "large\nlittle"),
        ("vector big", " 0 "),
        ("propose adult", "big"),
        ("check", "little and small are linked to nothing else"),
        ("entries big", "big [antonym] small"),
        ("history", "Added the antonyms big and small"),
        ("drift big 1", "grown"),
        ("sources", "user"),
        ("info", "0.020"),
        ("verify", "is sound"),
    ],
)
def test_each_query_prints_text_or_json(run, arguments, shown):
    assert shown in run(*arguments.split()).stdout
    assert json.loads(run(*arguments.split(), "--json").stdout) is not None


def test_json_holds_the_fields_of_the_python_result(run, example):
    (found,) = json.loads(run("--json", "neighbors", "adult", "-k", 1).stdout)

    assert found == vars(example.neighbors("adult", 1)[0])


@pytest.mark.parametrize(
    ("arguments", "summary"),
    [
        ("add big vast --pos adjective --label formal", "Added the synonyms big and vast"),
        ("add a b c", "Added the synonyms a, b and c"),
        ("add big size --relation broader", "Made size broader than big"),
        ("add huge little --antonym", "Added the antonyms huge and little"),
        ("remove big small", "Removed the link between big and small"),
        ("remove big", "Removed the term big"),
        ("remove --entry 1", "Removed entry 1"),
        ("edit 2 --term big --term ripe", "Corrected entry 2"),
        ("rename big great", "Renamed big to great"),
        ("undo", "Took back the antonyms big and small"),
    ],
)
def test_each_write_names_its_store_and_has_a_dry_run(run, example, arguments, summary):
    preview = run(*arguments.split(), "--dry-run").stdout
    assert f"Dry run on {example.path}: {summary}" in preview and "Neighbours of" in preview
    assert len(example.history()) == 5

    assert f"Revision 6 of {example.path}: {summary}" in run(*arguments.split()).stdout


def test_only_init_and_import_make_a_store_and_only_a_named_one(nearword, tmp_path):
    (tmp_path / "good.txt").write_text("pain, miche\n")
    (tmp_path / "bad.dat").write_text("UTF-8\ncalm|2\n|quiet\n")

    def error(*arguments):
        return nearword(*arguments, status=1, cwd=tmp_path).stderr

    assert "Name the store" in error("import", "good.txt")
    assert "No store at" in error("--db", "new.db", "add", "a", "b")
    assert "bad.dat" in error("--db", "new.db", "import", "bad.dat")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.dat", "good.txt"]

    nearword("import", "-", stdin="pain, miche\n", cwd=tmp_path, NEARWORD_DB="new.db")
    assert "already exists" in error("--db", "new.db", "init")
    assert nearword("terms", "--db", "new.db", cwd=tmp_path).stdout == "miche\npain\n"


def test_an_export_made_into_a_new_store_brings_its_settings(nearword, tmp_path):
    with Store.create(tmp_path / "a.db", 64, 8, "fr", "pepper") as store:
        store.add_synonym("pain", "miche")
        store.export_file(tmp_path / "a.jsonl")

        nearword("--db", tmp_path / "b.db", "import", tmp_path / "a.jsonl")

        with Store.open(tmp_path / "b.db") as copy:
            assert copy.vector("pain").tolist() == store.vector("pain").tolist()
            assert (copy.language, copy.entries("pain")) == ("fr", store.entries("pain"))


def test_an_error_helps_and_exits_with_1(run):
    refused = run("neighbors", "bigg", status=1)

    assert refused.stderr.startswith('No term "bigg" in store.db. Did you mean big')
    assert refused.stdout == ""


def test_users_text_stays_text_in_a_terminal_and_a_spreadsheet(run):
    run("add", "[bold]x[/bold] :smile:", "=SUM(A1)", "--note", "\x1b[2Jcleared")

    table = run("entries", "=SUM(A1)").stdout
    sheet = run("sql", "--csv", "SELECT term, -1 AS n FROM terms WHERE term = ?", "=SUM(A1)").stdout

    assert "[bold]x[/bold] :smile:" in table and "\x1b" not in table
    assert list(csv.reader(sheet.splitlines())) == [["term", "n"], ["'=SUM(A1)", "-1"]]


def test_verify_exits_with_1_on_damage_and_rebuild_mends_it(run, example):
    with example._database.writing() as transaction:
        transaction.db.execute("DELETE FROM term_vectors WHERE rowid = 1")

    assert "term_vectors differs" in run("verify", status=1).stdout
    run("rebuild")
    run("verify")


def test_a_plain_query_loads_no_heavy_library(run):
    imported = run("neighbors", "big", PYTHONPROFILEIMPORTTIME="1").stderr

    for library in ("scipy", "torch", "alembic", "fastapi", "pygls", "rapidfuzz", "simplemma"):
        assert f" {library}\n" not in imported


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_DATA_HOME is Linux's.")
def test_killed_and_concurrent_first_runs_leave_one_whole_english_store(tmp_path):
    def start():
        environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
        command = [NEARWORD, "neighbors", "happy"]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    folder = tmp_path / "nearword"
    with start() as killed:
        while killed.poll() is None and not list(folder.glob("*.part-journal")):
            time.sleep(0.01)
        killed.send_signal(signal.SIGKILL)
    assert not (folder / "english.db").exists()

    first, second = start(), start()

    assert "blissful" in first.communicate()[0] and "blissful" in second.communicate()[0]
    assert [path.name for path in folder.iterdir() if path.suffix != ".lock"] == ["english.db"]


def test_a_terminal_that_lacks_a_letter_gets_an_escape(run):
    done = run("add", "big", "🚗", PYTHONIOENCODING="ascii")

    assert "\\U0001f697" in done.stdout


def test_a_first_import_has_a_dry_run(nearword, tmp_path):
    done = nearword("--db", "new.db", "import", "-", "--dry-run", stdin="a, b", cwd=tmp_path)

    assert "Terms: 2 added" in done.stdout and not list(tmp_path.iterdir())
