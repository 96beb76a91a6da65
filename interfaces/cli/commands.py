"""All the commands. Importing a module of them registers them."""

from importlib import import_module

from nearword.interfaces.cli.app import app as app
from nearword.interfaces.cli.model_option import with_model_named
from nearword.interfaces.cli.review import with_from_named

_SUBJECTS = (
    "synonyms queries maps sql edits links history requests review search"
    " files sources upkeep settings text suggest serving"
)
for _subject in _SUBJECTS.split():
    import_module(f"nearword.interfaces.cli.{_subject}")


def run(arguments: list[str]) -> None:
    app(with_from_named(with_model_named(arguments)), prog_name="nearword")
