"""The entry point."""

import gc
import sys
from io import TextIOWrapper

from nearword.interfaces.cli.output import printable
from nearword.models.errors import NearwordError


def main() -> None:
    # Loading modules, like importing a file, makes many objects and little garbage. This process
    # is ours to tune.
    gc.set_threshold(200_000, 50, 100)
    from nearword.interfaces.cli import commands

    gc.freeze()  # Or Python would go through them all on its way out.
    if isinstance(sys.stdout, TextIOWrapper):  # A terminal may lack a term's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        commands.run(sys.argv[1:])
    except NearwordError as error:
        sys.exit(printable(str(error)))
    except OSError as error:
        sys.exit(printable(f"Can't go on: {error}"))
    except MemoryError:
        sys.exit("Out of memory. Nothing was changed.")
