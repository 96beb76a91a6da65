"""Run Schemathesis against a server that this script starts on loopback, on a throwaway store."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from local_server import TOKEN, served

from nearword import Store

GROUPS = [("big", "large", "huge"), ("big", "grown"), ("grown", "adult"), ("small", "little")]

# Half of the terms in queries are the store's own, or nearly every answer would be a 404.
SETTINGS = """
[dictionaries.terms]
values = ["big", "large", "huge", "grown", "adult", "small", "little"]

[parameters]
{bindings}

# 422 is for what the description forbids, so a valid request must never get it. 400 is for what
# no schema can foresee, such as a synonym of itself.
[checks.positive_data_acceptance]
expected-statuses = ["2xx", 400, 404, 409]
"""


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to Schemathesis."
    )
    parser.add_argument("--max-examples", default="50", help="for each endpoint")
    args, others = parser.parse_known_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        with Store.create(folder / "store.db", language="en") as store:
            for group in GROUPS:
                store.add_clique(group)
            store.add_antonym("big", "small")
            words = [word for group in GROUPS for word in group]
            store.learn_text(" ".join(f"A {a} dog saw the {b} cat." for a in words for b in words))
        bindings = "\n".join(
            f'"{place}.{parameter}" = {{ dictionary = "terms", probability = 0.5 }}'
            for place in ("query", "body")
            for parameter in ("term", "word", "sentence", "text", "a", "b")
        )
        (folder / "schemathesis.toml").write_text(SETTINGS.format(bindings=bindings))
        with served(folder / "store.db") as url:
            program = Path(sys.executable).with_name("schemathesis")
            options = ["--checks", "all", "--max-examples", args.max_examples, "--seed", "0"]
            options += ["--header", f"Authorization: Bearer {TOKEN}"]
            endless = ["--exclude-path", "/api/events"]
            command = [program, "run", f"{url}/openapi.json", *options, *endless, *others]
            status = subprocess.run(command, cwd=folder).returncode
        with Store.open(folder / "store.db") as store:
            differences = store.verify()
    print(*differences or ["The store is sound."], sep="\n")
    return status or bool(differences)


if __name__ == "__main__":
    sys.exit(main())
