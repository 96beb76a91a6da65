import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from nearword import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],  # Shrinking a long run of edits takes minutes.
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """Keep the tests away from the user's own stores."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.delenv("NEARWORD_DB", raising=False)
        yield home


@pytest.fixture(scope="session")
def blank(tmp_path_factory):
    """The file of an empty store, quicker to copy than to make."""
    path = tmp_path_factory.mktemp("blank") / "blank.db"
    Store.create(path).close()
    return path


@pytest.fixture
def store(blank, tmp_path):
    with Store.open(shutil.copy(blank, tmp_path / "store.db")) as store:
        yield store


@pytest.fixture
def example(store):
    """Seven terms, small enough to check by hand."""
    store.add_clique(["big", "large", "huge"])
    store.add_synonym("big", "grown")
    store.add_synonym("grown", "adult")
    store.add_synonym("small", "little")
    store.add_antonym("big", "small")
    return store


@pytest.fixture(scope="session")
def english(data_folder):
    """The built-in store, shared by all tests: read it, or edit it in a dry run only."""
    with Store.english() as store:
        yield store


@pytest.fixture(scope="session")
def nearword():
    """Run the installed command. It must exit with `status`, and never with a traceback."""

    def run(*arguments, status=0, stdin=None, cwd=None, **environment):
        done = subprocess.run(
            [Path(sys.executable).with_name("nearword"), *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env=os.environ | environment,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def load(store, tmp_path):
    """Import Solr lines as a file of the given name."""

    def load(text, name="words.txt", **options):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return store.import_file(tmp_path / name, "solr", **options)

    return load
