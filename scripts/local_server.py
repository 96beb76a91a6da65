"""`nearword serve` in a process of its own, on a free loopback port."""

import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

# That of each server started here. Through the environment, worker processes get the same.
TOKEN = os.environ.setdefault("LOCAL_SERVER_TOKEN", secrets.token_hex(16))
AUTHORIZATION = {"Authorization": f"Bearer {TOKEN}"}


@contextmanager
def served(store: Path, *options: str) -> Iterator[str]:
    """Yields the URL, without its last slash. The server must then stop cleanly."""
    environment = os.environ | {"NEARWORD_TOKEN": TOKEN}
    program = Path(sys.executable).with_name("nearword")
    command = [str(program), "--db", str(store), "--json", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        assert server.stdout
        try:
            announcement = "".join(takewhile(lambda line: line != "}\n", server.stdout))
            yield json.loads(announcement + "}")["url"].removesuffix("/")
        finally:
            server.terminate()
            try:
                server.wait(10)
            finally:
                server.kill()
    if server.returncode:
        raise RuntimeError(f"The server ended with status {server.returncode}.")
