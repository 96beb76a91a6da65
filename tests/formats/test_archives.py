import io
import re
import zipfile

import pytest
import xlsxwriter

from nearword import formats
from nearword.models import limits
from nearword.models.entries import make_entry
from nearword.models.errors import FormatError, LimitError
from nearword.models.files import Dictionary

ODS = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>
<table:table table:name="One"><table:table-row>{}</table:table-row></table:table>
</office:spreadsheet></office:body></office:document-content>"""
CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(change=lambda book: None, **sheets):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows, 1):
                sheet.write_row(number, 1, row)
        change(book)
    return packed.getvalue()


def test_a_workbook_is_read_as_its_rows_would_be_in_csv(load, shown):
    rows = [
        ["Our list"],
        ["Word", "Synonyms"],
        ["dozen", 12],
        [],
        ["pot", "pan, crock"],
        [True, 0.5],
    ]

    assert (
        shown(load("words", workbook(About=[["Ask Sam"]], One=rows, Empty=[])))
        == "dozen: 12; pot: pan|crock; TRUE: 0.5"
    )


def test_a_merged_cell_heads_all_its_rows(load, shown):
    rows = [["word", "synonym"], [None, "pan"], [None, "crock"]]
    content = workbook(lambda book: book.worksheets()[0].merge_range(2, 1, 3, 1, "pot"), One=rows)

    assert shown(load("a.xlsx", content)) == "pot: pan; pot: crock"


def test_of_several_sheets_only_those_named_are_read(load, shown):
    content = workbook(About=[["Ask", "Sam"]], One=[["pot", "pan"]], Two=[["rug", "mat"]])
    with pytest.raises(FormatError, match=r"'About', 'One' and 'Two'.*--sheet"):
        load("a.xlsx", content)
    with pytest.raises(FormatError, match="No sheet 'Three'"):
        load("a.xlsx", content, sheets=["Three"])

    assert shown(load("a.xlsx", content, sheets=["One", "Two"])) == "{pot|pan}; {rug|mat}"


def test_an_opendocument_sheet_is_read(load, shown):
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": ODS.format(CELL.format("pot") + CELL.format("pan")),
    }

    read = load("words", zipped(members))

    assert (read.format, shown(read)) == ("ods", "{pot|pan}")


def test_every_cell_of_an_exported_workbook_is_text(tmp_path):
    terms = [
        "=1+1",
        "'=x",
        "007",
        "1e3",
        "SEPT2",
        "TRUE",
        "http://a.example",
        "<r>a</r>",
        "_x0041_",
    ]
    entries = [make_entry("group", terms)]

    formats.write(Dictionary(entries), tmp_path / "a.xlsx", "xlsx")

    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        cells = re.findall(r"<c [^>]*>", archive.read("xl/worksheets/sheet1.xml").decode())
    assert len(cells) == 2 * len(terms) and all('t="s"' in cell for cell in cells)
    assert formats.read(tmp_path / "a.xlsx").entries == entries


@pytest.mark.parametrize("name", ["xl/workbook.xml", "th.dat"])
def test_an_archive_has_a_limit_on_its_unpacked_size(load, monkeypatch, name):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)

    with pytest.raises(LimitError, match="10,000 bytes when unpacked"):
        load("a.zip", zipped({name: " " * 10_001}))


def test_a_sheet_with_a_far_cell_is_refused_before_it_fills_the_memory(load):
    content = workbook(lambda book: book.worksheets()[0].write(1_000_000, 16_000, "x"), One=[["a"]])

    with pytest.raises(FormatError, match="limit"):
        load("a.xlsx", content)


def test_another_archive_is_refused(load):
    with pytest.raises(FormatError, match="Unpack it"):
        load("a.docx", zipped({"word/document.xml": ""}))


def test_an_extension_gives_the_thesaurus_of_the_chosen_language(load, shown):
    members = {
        "th_de_DE_v2.dat": "UTF-8\nweg|1\n-|fort\n",
        "dictionaries/mine.dat": "UTF-8\ngros|1\n-|épais\n",
        "dictionaries.xcu": "<node><value>%origin%/dictionaries/mine.dat</value>"
        '<prop oor:name="Locales" oor:type="oor:string-list">'
        "<value>fr-FR fr-BE</value></prop></node>",
    }
    with pytest.raises(FormatError, match="Choose de or fr"):
        load("a.oxt", zipped(members))

    assert shown(load("a.oxt", zipped(members), language="fr")) == "gros: épais"


def test_an_exported_extension_registers_its_thesaurus_for_every_region(tmp_path, pairs):
    entries, path = [make_entry("group", ["gros", "épais"])], tmp_path / "R&D.oxt"
    with pytest.raises(FormatError, match="--language"):
        formats.write(Dictionary(entries), path, "oxt")

    formats.write(Dictionary(entries, "fr"), path, "oxt")

    read = formats.read(path)
    assert (read.language, pairs(read)) == ("fr", {"gros/épais"})
    with zipfile.ZipFile(path) as archive:
        assert {b"fr-FR", b"fr-CA"} <= set(re.split(rb"[ <>]", archive.read("dictionaries.xcu")))
        assert b"R&amp;D" in archive.read("description.xml")
