"""The synonym (`.syn`) and thesaurus (`.ths`) dictionaries of PostgreSQL's text search: reading."""

from nearword.formats.input import InputFile
from nearword.models.entries import make_entry
from nearword.models.errors import InputError


def read_synonyms(file: InputFile) -> None:
    """Each line is a word and what replaces it, where a final `*` asks for a prefix search."""
    for number, line in file.content():
        try:
            if len(words := line.split()) != 2:
                raise InputError(f"Expected a word and its replacement, found {line[:60]!r}.")
            target = words[1].removesuffix("*") or "*"
            file.leave_out("marks of a prefix search (*)", target != words[1])
            _add(file, words[0], target)
        except InputError as error:
            file.bad(number, error)


def read_thesaurus(file: InputFile) -> None:
    """Each line is `phrase : replacement`. A `*` before a word only keeps it from the stemmer."""
    for number, line in file.content():
        phrase, _, rest = line.partition(":")
        target = " ".join(word.removeprefix("*").removeprefix("\\") for word in rest.split())
        try:
            if not phrase.strip() or not target.strip():
                raise InputError(f'Expected "phrase : replacement", found {line[:60]!r}.')
            if "?" in phrase.split():
                file.leave_out("phrases with a ? for any stop word")
            else:
                _add(file, phrase.strip(), target)
        except InputError as error:
            file.bad(number, error)


def _add(file: InputFile, text: str, replacement: str) -> None:
    if text != replacement:  # Such a line only keeps a later dictionary from changing the word.
        file.dictionary.entries.append(make_entry("rule", [text], [replacement]))
