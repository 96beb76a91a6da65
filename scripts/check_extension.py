"""Prove an `.oxt` export in LibreOffice itself.

    python scripts/check_extension.py /usr/share/mythes/thes_fr.dat fr-CA

The dictionary is imported, edited and exported. LibreOffice installs the extension in a profile of
its own, and its thesaurus is asked about 300 terms. Then a second export replaces the first.
Needs Debian's libreoffice-writer and python3-uno. As root, it runs LibreOffice as `nobody`.
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from nearword import Store
from nearword.formats.brackets import parse_item

ASKER = Path(__file__).resolve().parent / "consumers" / "thesaurus.py"


def answers(extension: Path, locale: str, words: list[str]) -> list[set[str]]:
    """What LibreOffice's thesaurus offers for each word, once the extension is installed."""
    home, pipe = extension.parent, f"nearword{os.getpid()}"
    user: dict[str, Any] = {"cwd": home, "env": {"HOME": str(home), "PATH": os.defpath}}
    user["env"]["LANG"] = "C.UTF-8"
    if os.geteuid() == 0:
        for path in (home, extension):
            shutil.chown(path, "nobody")
        user |= {"user": "nobody", "group": "nogroup", "extra_groups": []}
    for lock in home.glob(".config/libreoffice/*/.lock"):  # Of the run that was killed.
        lock.unlink()
    subprocess.run(["unopkg", "add", "--force", extension], check=True, **user)
    command = ["soffice", "--headless", "--norestore", f"--accept=pipe,name={pipe};urp;"]
    with subprocess.Popen(command, start_new_session=True, **user) as office:
        try:
            asker = ["/usr/bin/python3", shutil.copy(ASKER, home), pipe, locale]
            found = subprocess.check_output(asker, input="\n".join(words), encoding="utf-8", **user)
        finally:
            os.killpg(office.pid, signal.SIGKILL)  # The launcher, and the program that it started.
    lines = found.split("\n")[:-1]
    return [{parse_item(item, True).term.lower() for item in line.split("|")} for line in lines]


def missing(store: Store, extension: Path, locale: str, words: list[str]) -> int:
    """How many of the words lack a synonym that the exported entries list for them."""
    store.export_file(extension, language=locale)
    count = 0
    for word, offered in zip(words, answers(extension, locale, words), strict=True):
        listed = {
            other.lower()
            for entry in store.entries(word)
            if entry.family == "synonym" and word in entry.terms
            for other in entry.targets or entry.terms
        }
        if lacking := listed - offered - {word.lower()}:
            print(f"  {word}: {sorted(lacking)[:5]}")
            count += 1
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("dictionary", type=Path, help="any file that Nearword imports")
    parser.add_argument("locale", help="a language with a region, such as fr-CA")
    args = parser.parse_args()
    failed = 0
    with (
        tempfile.TemporaryDirectory() as scratch,
        Store.create(Path(scratch, "store.db"), dimensions=256) as store,
    ):
        store.import_file(args.dictionary)
        terms = [term for term in store.terms() if not term.endswith(".")]  # It cuts those off.
        words = random.Random(0).sample(terms, min(300, len(terms)))
        words += [term for term in terms if "’" in term][:50]
        for new in ("nearwordian", "nearwordish"):  # No installed thesaurus has these.
            store.add_synonym(words[0], new)
            count = missing(store, Path(scratch, "thesaurus.oxt"), args.locale, [*words, new])
            print(f"LibreOffice, with {new}: {count} of {len(words) + 1} words lack a synonym")
            failed += count
    raise SystemExit(failed > 0)


if __name__ == "__main__":
    main()
