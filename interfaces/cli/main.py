"""The entry point. Importing a module of commands registers them."""

import gc
import sys
from importlib import import_module
from io import TextIOWrapper

from nearword.interfaces.cli.app import app
from nearword.interfaces.cli.model_option import with_model_named
from nearword.interfaces.cli.output import printable
from nearword.interfaces.cli.review import with_from_named
from nearword.models.errors import NearwordError

_SUBJECTS = (
    "synonyms queries maps sql edits links history requests review search"
    " files sources upkeep settings text suggest serving"
)
for _subject in _SUBJECTS.split():
    import_module(f"nearword.interfaces.cli.{_subject}")


def main() -> None:
    # An import makes millions of objects and no cycles. This process is ours to tune.
    gc.set_threshold(200_000, 50, 100)
    if isinstance(sys.stdout, TextIOWrapper):  # A terminal may lack a term's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(with_from_named(with_model_named(sys.argv[1:])), prog_name="nearword")
    except NearwordError as error:
        sys.exit(printable(str(error)))
    except OSError as error:
        sys.exit(printable(f"Can't go on: {error}"))
    except MemoryError:
        sys.exit("Out of memory. Nothing was changed.")
