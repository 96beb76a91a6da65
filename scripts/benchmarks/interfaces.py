"""Every operation through every interface, on a tiny store, the English one and a tenfold one."""

import http.client
import json
import random
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing
from io import BytesIO
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from local_server import AUTHORIZATION, served

from benchmarks.measure import english, seconds, tenfold_file
from benchmarks.suggest import Editor
from nearword import Store

Arguments = dict[str, Any]
Operation = Callable[[str, str], Arguments]  # From a term, and one that is linked to it.
Times = dict[tuple[str, str], float]

INTERFACES = ("Python", "CLI", "SQL", "HTTP", "LSP")
_TEXT_WORDS, _BUDGET, _RUNS = 200_000, 0.6, 41  # The budget is in seconds, for each figure.
_BY_TERM = (
    "lookup synonyms links neighbors senses opposites cliques neighborhood vector entries"
    " propose drift map contexonyms collocations"
)
_BY_WORD = (
    "orthographic_neighbors orthographic_vector blended_neighbors corpus_neighbors corpus_vector"
)
_BY_PAIR = "similarity distance overlap separation explain orthographic_similarity"
_WHOLE = "history sources suppressions requests count_terms indexes info check"

QUERIES: dict[str, Operation] = {
    **dict.fromkeys(_BY_TERM.split(), lambda a, b: {"term": a}),
    "neighbors, by vectors": lambda a, b: {"term": a, "method": "vectors"},
    **dict.fromkeys(_BY_PAIR.split(), lambda a, b: {"a": a, "b": b}),
    "expand": lambda a, b: {"query": f"the {a} of a {b}"},
    "complete_term": lambda a, b: {"text": a[:3]},
    "neighbors_many": lambda a, b: {"terms": [a, b]},
    "similarities": lambda a, b: {"pairs": [[a, b]]},
    "vectors": lambda a, b: {"terms": [a, b]},
    "matrix": lambda a, b: {"terms": [a, b]},
    "terms": lambda a, b: {"prefix": a[:3]},
    "spell": lambda a, b: {"word": a[:2] + a[1:]},
    **dict.fromkeys(_BY_WORD.split(), lambda a, b: {"word": a}),
    "similar_sentences": lambda a, b: {"sentence": f"{a} {b}"},
    **dict.fromkeys(("suggest", "word_at", "complete"), lambda a, b: {"text": a, "offset": 3}),
    **dict.fromkeys((*_WHOLE.split(), "propose, everywhere"), lambda a, b: {}),
}
EDITS: dict[str, Operation] = {  # Each is undone at once, which is timed too.
    **dict.fromkeys(("add_synonym", "add_related"), lambda a, b: {"a": a, "b": f"new {b}"}),
    "add_clique": lambda a, b: {"terms": [f"new {a}", f"new {b}", a]},
    **dict.fromkeys(("add_antonym", "remove_link"), lambda a, b: {"a": a, "b": b}),
    "remove_term": lambda a, b: {"term": a},
    "add_rule": lambda a, b: {"terms": [a], "targets": [f"new {b}"]},
    "merge_terms": lambda a, b: {"term": a, "into": b},
    "label_term": lambda a, b: {"term": a, "other": b, "labels": ["new"]},
    "rename_term": lambda a, b: {"term": a, "new": f"new {a}"},
}
_COMMANDS = {
    "add_synonym": "add",
    "add_clique": "add",
    "add_related": "add --related",
    "add_antonym": "add --antonym",
    "remove_link": "remove",
    "remove_term": "remove",
    "rename_term": "rename",
    "add_rule": "add --one-way",
    "merge_terms": "merge",
    "label_term": "label",
}
_FLAGS = ("method", "prefix")
_NO_COMMAND = "word_at complete complete_term count_terms neighbors_many similarities vectors"
_LSP = {"suggest": "codeAction", "word_at": "hover", "complete": "completion"}


class Clients:
    """Each method runs an operation through one interface, or says False if it has no such."""

    def __init__(self, store: Store, web: http.client.HTTPConnection, editor: Editor) -> None:
        self.store, self.web, self.editor = store, web, editor
        web.request("GET", "/openapi.json", headers=AUTHORIZATION)
        self.endpoints = json.load(web.getresponse())["paths"]
        self.functions = dict(store.sql("SELECT name, 'SELECT {}({})' FROM pragma_function_list"))
        self.functions |= store.sql("SELECT name, 'SELECT * FROM {}({})' FROM pragma_module_list")

    def python(self, name: str, given: Arguments) -> bool:
        getattr(self.store, name)(**given)
        return True

    def cli(self, name: str, given: Arguments) -> bool:
        if name in _NO_COMMAND.split() or name.endswith("_vector"):
            return False
        flags = [f"--{key}={given[key]}" for key in _FLAGS if key in given]
        values = [v if isinstance(v, list) else [v] for k, v in given.items() if k not in _FLAGS]
        words = _COMMANDS.get(name, name.replace("_", "-")).split()
        command = [Path(sys.executable).with_name("nearword"), "--db", self.store.path, *words]
        subprocess.check_output([*command, *flags, "--", *(str(v) for vs in values for v in vs)])
        return True

    def sql(self, name: str, given: Arguments) -> bool:
        name = "synonyms_of" if name == "synonyms" else name
        if name not in self.functions:
            return False
        values = [given["term"], 20, "vectors"] if "method" in given else list(given.values())
        values = [json.dumps(each) if isinstance(each, list) else each for each in values]
        self.store.sql(
            self.functions[name].format(f'"{name}"', ",".join("?" * len(values))), values
        )
        return True

    def http(self, name: str, given: Arguments) -> bool:
        if "get" not in self.endpoints[f"/api/{name}"]:
            headers = AUTHORIZATION | {"Content-Type": "application/json"}
            self.web.request("POST", f"/api/{name}", json.dumps(given).encode(), headers)
        else:
            self.web.request(
                "GET", f"/api/{name}?{urlencode(given, doseq=True)}", headers=AUTHORIZATION
            )
        reply = self.web.getresponse()
        body = reply.read()
        assert reply.status == 200, body
        return True

    def lsp(self, name: str, given: Arguments) -> bool:
        if name in _LSP:
            request = self.editor.code_action_at(self.editor.text.index(f"\n{given['text']}\n") + 4)
            if name != "suggest":
                params = request["params"]
                request["params"] = {
                    "textDocument": params["textDocument"],
                    "position": params["range"]["start"],
                }
            self.editor.ask(request | {"method": f"textDocument/{_LSP[name]}"})
        elif name == "add_synonym":
            params = {"command": "nearword.addSynonym", "arguments": list(given.values())}
            self.editor.ask({"method": "workspace/executeCommand", "params": params})
        return name in _LSP or name == "add_synonym"


def _time_store(store: Store, folder: Path, rng: random.Random) -> Times:
    plain = "SELECT term, synonym FROM synonyms WHERE term NOT GLOB '*[^a-z]*' AND length(term) > 3"
    pairs = rng.choices(store.sql(f"{plain} GROUP BY term_id"), k=2000)
    vocabulary = sorted({a for a, _ in pairs}) + [f"w{number}" for number in range(2000)]
    words = iter(rng.choices(vocabulary, k=_TEXT_WORDS))
    text = folder / "text.txt"
    text.write_text(
        "".join(f"{' '.join(ten).capitalize()}. " for ten in zip(*[words] * 10, strict=True))
    )
    spent = {("learn", "Python"): seconds(lambda: store.learn(text))}
    with (
        served(store.path) as url,
        closing(http.client.HTTPConnection(url.removeprefix("http://"))) as web,
        Editor(store.path, "\n".join(["", *(a for a, _ in pairs), ""])) as editor,
    ):
        clients = Clients(store, web, editor)
        for interface in INTERFACES:
            for label, operation in (QUERIES | EDITS).items():
                web.close()  # The server hangs up on an idle client.
                spent |= _time_operation(
                    clients, interface, label, operation, rng.sample(pairs, _RUNS)
                )
    store.drop_source(text.name)
    return spent | _time_upkeep(clients, folder)


def _time_operation(
    clients: Clients, interface: str, label: str, operation: Operation, pairs: list[Any]
) -> Times:
    call, name = getattr(clients, interface.lower()), label.split(",")[0]
    runs: list[float] = []
    undos: list[float] = []
    for pair in pairs:
        offered: list[bool] = []
        runs.append(seconds(lambda: offered.append(call(name, operation(*pair)))))  # noqa: B023
        if not offered[0]:
            return {}
        if label in EDITS:
            undo = clients.python if interface == "LSP" else call
            undos.append(seconds(lambda: undo("undo", {})))  # noqa: B023
        if sum(runs) > _BUDGET:
            break
    undone = (
        {("undo", interface): median(undos)} if name == "add_synonym" and interface != "LSP" else {}
    )
    return {(label, interface): median(runs)} | undone


def _time_upkeep(clients: Clients, folder: Path) -> Times:
    spent, number = {}, count()
    for interface in INTERFACES[:2]:
        small, copy = folder / f"small{next(number)}.txt", folder / "copy.db"
        small.write_text("".join(f"{interface} {n}, {interface} {n + 1}\n" for n in range(100)))
        for name, command, given in (
            ("import_file", "import", {"path": small}),
            ("drop_source", "drop", {"name": small.name}),
            ("export_file", "export", {"path": folder / f"{interface}-{next(number)}.dat"}),
            ("backup", "backup", {"path": copy}),
            ("verify", "verify", {}),
            ("rebuild", "rebuild", {}),
        ):
            call = getattr(clients, interface.lower())
            named = name if interface == "Python" else command
            spent[name, interface] = seconds(lambda: call(named, given))  # noqa: B023
        for file in (copy, *folder.glob(f"{interface}-*")):
            file.unlink()
    return spent


def _milliseconds(duration: float) -> str:
    return f"{1000 * duration:,.0f}" if duration >= 0.01 else f"{1000 * duration:.2g}"


def run(args: Namespace) -> Iterator[tuple[str, ...]]:
    tiny, tenfold = args.scratch / "tiny.db", args.scratch / "tenfold.db"
    if not tenfold.exists():
        Store.create_from(tiny, BytesIO(b"large, huge, grown\ngrown, adult\nsmall, little"), "solr")
        Store.create_from(tenfold, tenfold_file(args))
    timed = []
    for store in (Store.open(tiny), english(args), Store.open(tenfold)):
        with store:
            timed.append(_time_store(store, args.scratch, random.Random(args.seed)))
    yield ("Milliseconds: tiny / English / tenfold", *INTERFACES)
    for label in dict.fromkeys(label for label, _ in timed[0]):
        cells = ([t[label, each] for t in timed if (label, each) in t] for each in INTERFACES)
        name, comma, rest = label.partition(",")
        yield (f"`{name}`{comma}{rest}", *(" / ".join(map(_milliseconds, cell)) for cell in cells))
