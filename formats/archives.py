"""Zip archives, which spreadsheets and LibreOffice's extensions are: opening and packing them."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from nearword.formats.input import InputFile
from nearword.models import limits
from nearword.models.errors import LimitError

XML = '<?xml version="1.0" encoding="UTF-8"?>\n'  # The start of a member that is XML.
# What zipfile raises for damage, a password or a method of compression that it lacks.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)


@contextmanager
def opened(file: InputFile) -> Iterator[zipfile.ZipFile]:
    """The file as an archive, if it is within the limits."""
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


def packed(members: Mapping[str, str | bytes]) -> bytes:
    """An archive of these members, by name. Equal members give equal bytes."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            info = zipfile.ZipInfo(name)  # It has a fixed date.
            info.external_attr = 0o100644 << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED, 3)
    return data.getvalue()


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
