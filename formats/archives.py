"""Zip archives, which spreadsheets and LibreOffice's extensions are, opened within limits."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from nearword.formats.input import InputFile
from nearword.models import limits
from nearword.models.errors import LimitError

# What zipfile raises for damage, a password or a method of compression that it lacks.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)


@contextmanager
def opened(file: InputFile) -> Iterator[zipfile.ZipFile]:
    try:
        try:
            archive = zipfile.ZipFile(file.stream)
        except ValueError as error:  # A name that isn't text, or a place before the file's start.
            raise zipfile.BadZipFile(error) from None
        with archive:
            if any(member.header_offset < 0 for member in archive.infolist()):
                raise zipfile.BadZipFile("Bad offset")
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                cause = f"The limit on an archive is {limits.FILE_BYTES:,} bytes when unpacked."
                raise file.error(None, LimitError(cause))
            yield archive
    except (*_UNREADABLE, UnicodeDecodeError) as error:
        raise file.error(None, f"This can't be read as a zip archive ({error}).") from None


def is_zip(file: InputFile) -> bool:
    return next(file.blocks(), b"").startswith(b"PK")


def format_of(file: InputFile) -> str:
    """The format of a zip archive, or of Excel's older container."""
    if not is_zip(file):
        return "xlsx"
    with opened(file) as archive:
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            return "xlsx"
        if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
            return "ods"
    if any(name.lower().endswith(".dat") for name in names):
        return "oxt"
    cause = "This zip archive is no spreadsheet (.xlsx, .ods), and holds no thesaurus (.dat)."
    raise file.error(None, f"{cause} Unpack it, and import the file that you want.")
