"""The throughput of the HTTP neighbours endpoint, against an empty one, while edits arrive.

Then the time of a quick query among slow ones, and of stopping the server.
"""

import json
import random
import re
import shutil
import subprocess
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import quote

from local_server import AUTHORIZATION, TOKEN, served

from benchmarks.measure import Result, english, shown, times, within

_ROUNDS = 7
_SECONDS = 1
_EDITS_A_SECOND = 10
_SLOW = 16
_TERMS = 50_000  # More than a round gets through.

# Each run of wrk starts somewhere else in the list of paths.
_SCRIPT = """
local paths, at = {}, 0
function init(args)
  for path in io.lines(args[1]) do paths[#paths + 1] = wrk.format("GET", path) end
  at = tonumber(args[2])
end
function request()
  at = at + 1
  return paths[at % #paths + 1]
end
"""


def run(args: Namespace) -> Iterator[Result]:
    if not shutil.which("wrk"):
        yield Result("HTTP throughput", "not measured: install wrk")
        return
    chance = random.Random(args.seed)
    with TemporaryDirectory(dir=args.scratch) as name:
        folder = Path(name)
        with english(args) as store:
            terms = chance.sample(store.terms(), _TERMS)
            store.backup(folder / "served.db")
        (folder / "paths.lua").write_text(_SCRIPT)
        for endpoint, paths in (
            ("ping", ["/api/ping"] * _TERMS),
            ("neighbors", [f"/api/neighbors?term={quote(term)}" for term in terms]),
        ):
            (folder / endpoint).write_text("\n".join(paths))
        with served(folder / "served.db") as url, _edits(url, terms, args.seed):
            _rate(url, folder / "neighbors", 1, 0)  # To warm it.
            for connections, goal in ((16, 0.5), (4, None), (1, None)):
                rounds = [
                    [
                        _rate(url, folder / endpoint, connections, chance.randrange(_TERMS))
                        for endpoint in ("neighbors", "ping")
                    ]
                    for _ in range(_ROUNDS)
                ]
                ours, empty = map(median, zip(*rounds, strict=True))
                yield Result(
                    f"HTTP neighbours, {connections} at a time, {_EDITS_A_SECOND} edits a second",
                    f"{ours:,.0f} a second",
                    f"empty endpoint: {empty:,.0f} a second",
                    f"{ours / empty:.2f}×",
                    f"{goal}× or more" if goal else "",
                    ours / empty >= goal if goal else None,
                )
        yield from _among_slow_queries(folder / "served.db", terms)


def _among_slow_queries(store: Path, terms: list[str]) -> Iterator[Result]:
    def ask(url: str, path: str) -> HTTPConnection:
        connection = clients.enter_context(closing(HTTPConnection(url.removeprefix("http://"))))
        connection.request("GET", f"/api/{path}", headers=AUTHORIZATION)
        return connection

    def quick(term: str) -> None:
        ask(url, f"neighbors?term={quote(term)}").getresponse().read()

    with ExitStack() as clients:
        with served(store) as url:
            alone = median(times(quick, terms[:30]))
            for _ in range(_SLOW):
                ask(url, "propose")
            time.sleep(0.1)
            spent = times(quick, terms[30:60])
            start = time.perf_counter()
        stopping = time.perf_counter() - start
    measure = f"HTTP neighbours beside {_SLOW} whole-dictionary `propose`"
    yield within(measure, median(spent), "alone", alone, None)
    yield Result("The slowest of those", shown(max(spent)))
    yield Result("From SIGTERM to the end, with those under way", shown(stopping))


def _rate(url: str, paths: Path, connections: int, start: int) -> float:
    options = ["-t1", f"-c{connections}", f"-d{_SECONDS}s", "-s", str(paths.with_name("paths.lua"))]
    command = [
        "wrk",
        *options,
        "-H",
        f"Authorization: Bearer {TOKEN}",
        url,
        "--",
        str(paths),
        str(start),
    ]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"Some requests failed:\n{report}")
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0])


@contextmanager
def _edits(url: str, terms: list[str], seed: int) -> Iterator[None]:
    """Add random synonyms through the same server, for as long as the block lasts."""
    done, chance = threading.Event(), random.Random(seed)

    def edit() -> None:
        connection = HTTPConnection(url.removeprefix("http://"))
        start = time.monotonic()
        for number in count(1):
            if done.wait(start + number / _EDITS_A_SECOND - time.monotonic()):
                break
            body = json.dumps(dict(zip("ab", chance.sample(terms, 2), strict=True))).encode()
            connection.request(
                "POST",
                "/api/add_synonym",
                body,
                {"Content-Type": "application/json"} | AUTHORIZATION,
            )
            response = connection.getresponse()
            answer = response.read()
            if response.status not in (200, 409):  # The pair may happen to be antonyms.
                raise RuntimeError(f"An edit failed: {answer!r}")
        if number < 0.9 * _EDITS_A_SECOND * (time.monotonic() - start):
            raise RuntimeError(f"The edits fell behind: only {number} were made.")

    with ThreadPoolExecutor(1) as pool:
        editing = pool.submit(edit)
        try:
            yield
        finally:
            done.set()
        editing.result()
