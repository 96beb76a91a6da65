"""Excel's workbooks: writing one sheet, in which every cell is text.

The XML is written here, since XlsxWriter takes longer over the cells than a whole import.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import chain, islice, product
from string import ascii_uppercase

from nearword.formats import archives
from nearword.formats.input import InputFile
from nearword.formats.output import Output
from nearword.formats.sheet import export_rows
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary, ExportReport

_ROWS, _COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767  # Excel's own limits.
# Excel writes what XML can't hold as `_x0001_`, and so too an underscore that starts such a code.
_CODED = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIXED_PARTS = {
    "[Content_Types].xml": f"""\
<Types xmlns="{_SCHEMAS}/package/2006/content-types">
  <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
  <Default Extension="xml" ContentType="application/xml"/>
  <Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
  <Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
  <Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
  <Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/>
</Types>""",
    "_rels/.rels": f"""\
<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
  <Relationship Id="rId1" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""\
<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
  <Relationship Id="rId1" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/>
  <Relationship Id="rId2" Type="{_RELATIONS}/styles" Target="styles.xml"/>
  <Relationship Id="rId3" Type="{_RELATIONS}/sharedStrings" Target="sharedStrings.xml"/>
</Relationships>""",
    "xl/workbook.xml": f"""\
<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">
  <bookViews><workbookView/></bookViews>
  <sheets><sheet name="Synonyms" sheetId="1" r:id="rId1"/></sheets>
</workbook>""",
    # Style 1 has the number format 49, which is text.
    "xl/styles.xml": f"""\
<styleSheet xmlns="{_MAIN}">
  <fonts count="1"><font><sz val="11"/><name val="Calibri"/><family val="2"/></font></fonts>
  <fills count="2">
    <fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
  </fills>
  <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
  <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
  <cellXfs count="2">
    <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
    <xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
  </cellXfs>
  <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
# The header stays in view. The columns have the style of text, so what is typed later is text too.
_SHEET_START = f"""\
<worksheet xmlns="{_MAIN}">
  <dimension ref="A1:{{last_cell}}"/>
  <sheetViews><sheetView tabSelected="1" workbookViewId="0">
    <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
    <selection pane="bottomLeft"/>
  </sheetView></sheetViews>
  <cols><col min="1" max="{{width}}" width="18.7109375" style="1" customWidth="1"/></cols>
  <sheetData>"""


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    table, lost = export_rows(dictionary.entries)
    if len(table) > _ROWS or len(table[0]) > _COLUMNS:
        cause = f"A sheet holds {_ROWS:,} rows, and this export has {len(table):,}."
        raise FormatError(f"Can't write {output.path}: {cause} Export as CSV.")
    texts = dict.fromkeys(filter(None, chain.from_iterable(table)))
    parts = _FIXED_PARTS | {
        "xl/worksheets/sheet1.xml": "".join(_sheet(table, texts)),
        "xl/sharedStrings.xml": f'<sst xmlns="{_MAIN}">{"".join(map(_shared, texts))}</sst>',
    }
    with output.open() as file:
        file.write(archives.packed({name: archives.XML + xml for name, xml in parts.items()}))
    return output.report(len(table) - 1, lost)


def is_export(file: InputFile) -> bool:
    """Whether `write` made this file. Excel rewrites the part that tells, whenever it saves."""
    name = "xl/workbook.xml"
    if not archives.is_zip(file):
        return False
    with archives.opened(file) as archive:
        own = (archives.XML + _FIXED_PARTS[name]).encode()
        return name in archive.namelist() and archive.read(name) == own


def _sheet(table: Sequence[Sequence[str]], texts: Iterable[str]) -> Iterator[str]:
    """The sheet's XML in pieces. A cell holds the place of its text among the shared `texts`."""
    names = ("".join(name) for size in (1, 2, 3) for name in product(ascii_uppercase, repeat=size))
    columns = list(islice(names, len(table[0])))
    places = {text: str(place) for place, text in enumerate(texts)}
    yield _SHEET_START.format(last_cell=f"{columns[-1]}{len(table)}", width=len(columns))
    for number, row in enumerate(table, 1):
        cells = [
            f'<c r="{column}{number}" s="1" t="s"><v>{places[text]}</v></c>'
            for column, text in zip(columns, row, strict=False)
            if text
        ]
        yield f'<row r="{number}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _shared(text: str) -> str:
    coded = _CODED.sub(lambda found: f"_x{ord(found[0]):04X}_", text[:_CELL_LENGTH])
    return f"<si><t>{escape(coded, quote=False)}</t></si>"
