"""With the real default model, which is downloaded once."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from importlib.util import find_spec
from pathlib import Path

import httpx
import pytest
from local_server import AUTHORIZATION, served
from test_lsp_server import editing
from writing import offered

from nearword import InputError, Store
from nearword.interfaces.cli.model_option import with_model_named
from nearword.models.suggestions import DEFAULT_MODEL
from nearword.store.queries import suggest_model

needs_model = pytest.mark.skipif(not find_spec("transformers"), reason="needs the `model` extra")
# The tests have a home folder of their own, and shouldn't download the model into each.
os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))

RIVER, MONEY = "We fished from the muddy ^bank of the river.", "The ^bank refused me a loan."


@pytest.fixture
def banks(made):
    return made("bank, shore\nbank, lender")


@needs_model
def test_the_model_picks_the_sense_among_the_dictionarys_words(banks):
    with Store.open(banks.path, model=True) as store:
        assert offered(store, RIVER) == ["shore", "lender"]
        assert offered(store, MONEY) == ["lender", "shore"]
        assert offered(store, "a <mask> \ud800 " + "x" * 99 + " ^bank") != []
        store.remove_synonym("bank", "shore")
        assert offered(store, RIVER) == ["lender"]


@needs_model
def test_the_command_takes_the_bare_flag(banks, nearword):
    text = RIVER.replace("^", "")
    found = nearword("--db", banks.path, "suggest", "--model", text, "bank", "--json").stdout
    assert [each["term"] for each in json.loads(found)] == ["shore", "lender"]


@needs_model
def test_a_phrase_gains_nothing_by_holding_the_word(made):
    with Store.open(made("bank, shore, bank building").path, model=True) as store:
        assert offered(store, RIVER) == ["shore", "bank building"]


@needs_model
def test_the_server_reorders_once_its_model_has_loaded(banks):
    def first(text):
        query = {"text": text.replace("^", ""), "offset": text.index("^")}
        answer = httpx.post(f"{url}/api/suggest", json=query, headers=AUTHORIZATION, timeout=60)
        assert answer.is_success, answer.text
        return answer.json()[0]["term"]

    with served(banks.path, "--model") as url:
        deadline = time.monotonic() + 120
        while [first(RIVER), first(MONEY)] != ["shore", "lender"]:
            assert time.monotonic() < deadline
            time.sleep(0.2)


@needs_model
@pytest.mark.asyncio
async def test_the_language_server_reorders_once_its_model_has_loaded(banks):
    async def first(line, text):
        return next(iter(await editor.actions(line, text.index("^"))))

    async with editing(banks.path, options=["--model"]) as editor:
        editor.open(f"{RIVER}\n{MONEY}".replace("^", ""))
        while await first(0, RIVER) == await first(1, MONEY):
            await asyncio.sleep(0.2)
        assert [await first(0, RIVER), await first(1, MONEY)] == [
            'Replace with "shore"',
            'Replace with "lender"',
        ]


@needs_model
def test_a_model_that_cant_be_loaded_is_named(banks, tmp_path):
    for folder in (tmp_path / "missing", tmp_path):
        with pytest.raises(InputError, match=str(folder)):
            banks.use_model(folder)
    assert banks.model is None and len(offered(banks, RIVER)) == 2


def test_a_server_answers_while_its_model_loads_and_hears_of_a_failure(banks, monkeypatch):
    go, told, errors = threading.Event(), threading.Event(), []

    def read(name):
        go.wait(30)
        raise OSError("no such model")

    monkeypatch.setattr(suggest_model, "_read", read)
    banks.use_model("slow", then=lambda error: (errors.append(error), told.set()))
    assert len(offered(banks, RIVER)) == 2
    go.set()
    assert told.wait(30) and "no such model" in str(errors[0])
    assert len(offered(banks, RIVER)) == 2


def test_a_sentence_is_never_taken_for_a_models_name():
    named = f"--model={DEFAULT_MODEL}"
    assert with_model_named(["--model", "my secret", "my"]) == [named, "my secret", "my"]
    assert with_model_named(["a", "--model"]) == ["a", named]
    assert with_model_named(["--model", "a/b", "--", "--model"]) == [
        "--model",
        "a/b",
        "--",
        "--model",
    ]


def test_nothing_heavy_is_imported_unasked(english):
    code = (
        "import sys, nearword; nearword.Store.english().suggest('he ran', 4); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "nearword.store.queries.suggestions" in loaded
    assert not loaded & {"simplemma", "torch", "transformers", "huggingface_hub"}
