"""The entry point. Importing a module of commands registers them."""

import sys
from importlib import import_module

from nearword.interfaces.cli.app import app
from nearword.interfaces.cli.output import printable
from nearword.models.errors import NearwordError

for _subject in ("queries", "edits", "files", "text", "writing", "serving"):
    import_module(f"nearword.interfaces.cli.{_subject}")


def main() -> None:
    try:
        app(prog_name="nearword")
    except NearwordError as error:
        sys.exit(printable(str(error)))
    except MemoryError:
        sys.exit("Out of memory. Nothing was changed.")
