"""Excel's and OpenDocument's spreadsheets."""

import datetime
import io
from collections.abc import Iterator
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from nearword.formats import archives
from nearword.formats.columns import Row
from nearword.formats.input import InputFile
from nearword.formats.output import Output
from nearword.formats.sheet import export_rows, read_rows, trimmed
from nearword.models.errors import FormatError, LimitError, listed
from nearword.models.files import Dictionary, ExportReport

CELLS = 50_000_000  # From a sheet's first cell to its last, empty ones included.
_ROWS, _COLUMNS = 1_048_576, 16_384  # Excel's own limits.


def read(file: InputFile) -> None:
    merges = True  # The library tells merged cells in Excel's files only.
    if archives.is_zip(file):
        merges = archives.format_of(file) == "xlsx"
        with archives.opened(file) as archive:
            if damaged := archive.testzip():  # This also holds each part to its stated size.
                raise file.error(None, f"The part {damaged!r} of this workbook is damaged.")
    file.stream.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(file.stream)
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if unknown := [repr(name) for name in file.sheets or () if name not in book.sheet_names]:
            choice = listed(map(repr, book.sheet_names), "or", most=40)
            raise file.error(None, f"No sheet {listed(unknown, 'or')}. Choose {choice}.")
        sheets = [book.get_sheet_by_name(n, load_merged_cells=merges) for n in file.sheets or shown]
    except BaseException as error:  # A damaged file can make the library's Rust code panic.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        raise file.error(None, f"This can't be read as a spreadsheet ({error}).") from None
    sheets = [sheet for sheet in sheets if sheet.height]
    filled = len(sheets) + len(book.sheet_names) - len(shown)
    if not file.sheets:
        sheets = [sheet for sheet in sheets if sheet.width > 1] or sheets
        file.leave_out("sheets that are hidden or have one column", filled - len(sheets))
        if sheets[1:]:
            names = listed((repr(sheet.name) for sheet in sheets), most=40)
            cause = f"The file has the sheets {names}. Name each one to read with --sheet."
            raise file.error(None, cause)
    for sheet in sheets:
        read_rows(file, _rows(file, sheet, merges))


def _rows(file: InputFile, sheet: CalamineSheet, merges: bool) -> Iterator[Row]:
    if sheet.height * sheet.width > CELLS:
        raise file.error(None, LimitError(f"The limit on cells in a sheet is {CELLS:,}."))
    top, left = sheet.start or (0, 0)
    rows: list[list[Any]] = sheet.to_python(preserve_errors=True)
    for (first, column), (last, _) in (sheet.merged_cell_ranges or ()) if merges else ():
        if top <= first < top + len(rows) and left <= column < left + sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:  # A word beside several rows.
                row[column - left] = rows[first - top][column - left]
    for number, row in enumerate(rows, top + 1):
        if cells := trimmed([cell if type(cell) is str else _text(cell, file) for cell in row]):
            yield number, cells


def _text(value: object, file: InputFile) -> str:
    """A number, date or truth value as a spreadsheet shows it by default."""
    if isinstance(value, CellError):
        file.leave_out("cells that hold an error, such as #NAME?")
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).upper() if isinstance(value, bool) else str(value)


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    import xlsxwriter

    table, lost = export_rows(dictionary.entries)
    if len(table) > _ROWS or len(table[0]) > _COLUMNS:
        cause = f"A sheet holds {_ROWS:,} rows, and this export has {len(table):,}."
        raise FormatError(f"Can't write {output.path}: {cause} Export as CSV.")
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})  # The same bytes each time.
        sheet, text = book.add_worksheet("Synonyms"), book.add_format({"num_format": "@"})
        sheet.set_column(0, len(table[0]) - 1, 18, text)  # What is typed later stays text too.
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(table):
            for column, cell in enumerate(row):
                if cell:  # The library would take `<r>...</r>` for XML of its own.
                    sheet.write_string(number, column, f"{cell} " if cell[-4:] == "</r>" else cell)
    with output.open() as file:
        file.write(packed.getbuffer())
    return output.report(len(table) - 1, lost)
