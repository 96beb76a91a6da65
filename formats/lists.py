"""Lists of the form `word: a, b`."""

import re

from nearword.formats.cells import terms_in
from nearword.formats.headings import is_header
from nearword.formats.input import InputFile
from nearword.formats.separators import stray_separator
from nearword.models.entries import make_entry
from nearword.models.errors import InputError

_COLON = re.compile(r"(?<!\d):|:(?!\d)|：")  # `16:9` is a term.


def read(file: InputFile) -> None:
    entries = file.dictionary.entries
    for number, line in file.content():
        word, *rest = _COLON.split(line)
        try:
            if len(rest) != 1 or not word.strip():
                raise InputError(f'Expected "word: a, b", found {line[:60]!r}.')
            if not entries and is_header([word, *rest]):
                file.leave_out("title rows")
                continue
            words, terms = terms_in(word), terms_in(rest[0].strip())
            if mark := "=>" if "=>" in line else stray_separator(" ".join(words + terms)):
                raise InputError(f"{mark!r} would be part of a term in {line[:60]!r}.")
            entries.append(make_entry("list" if terms else "group", words, terms))
        except InputError as error:
            file.bad(number, error)
