"""The docs' examples run, and the reference leaves nothing out."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from nearword import Store
from nearword.interfaces.cli.commands import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The other pages' shell examples need data that isn't in the repository, or start a server.
WITH_SHELL_EXAMPLES = [
    f"{name}.md"
    for name in [
        "README",
        "analysis",
        "editing",
        "editors",
        "queries",
        "search",
        "sql",
        "synonyms",
        "team",
    ]
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    """Each command of a page, with the output shown under it."""
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, output = re.split(r"(?<!\\)\n", example, maxsplit=1)
            yield command.replace("scripts/nearword", "nearword"), output


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples_give_what_they_show(page, english, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)

    outcome = doctest.DocTestRunner(optionflags=FLAGS).run(examples)

    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("name", WITH_SHELL_EXAMPLES)
def test_shell_examples_give_what_they_show(name, english, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    page = next(page for page in PAGES if page.name == name)

    for command, shown in commands(page):
        if command != "scripts/test":
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, **options)
            assert doctest.OutputChecker().check_output(shown, done.stdout, FLAGS), done.stdout


def test_the_reference_names_every_method_and_command():
    reference = (ROOT / "docs" / "reference.md").read_text()
    methods = [name for name in dir(Store) if not name.startswith("_")]

    assert [name for name in methods if not re.search(rf"`(Store\.)?{name}[(`]", reference)] == []
    assert [n for n in get_command(app).commands if not re.search(rf"`{n}[ `]", reference)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())

    assert [target for target in targets if not (page.parent / target).exists()] == []
