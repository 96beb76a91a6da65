from dataclasses import replace

import pytest

from nearword import formats
from nearword.models.entries import Detail, make_entry
from nearword.models.errors import FormatError

FOLDER = {
    "data.noun": """\
  1 A licence comes first.
00000001 05 n 02 mouse 0 computer_mouse 0 002 @ 00000003 n 0000 ;u 00000004 n 0200 | a pointer
00000002 05 n 01 mouse 1 002 #m 00000003 n 0000 @ 00000099 n 0000 | a rodent
00000003 05 n 01 device 0 001 ~ 00000001 n 0000 | a thing
00000004 10 n 02 trade_name 0 brand 0 000 | a name
""",
    "data.adj": """\
00000001 00 a 01 asleep(p) 0 002 ! 00000002 a 0101 & 00000003 a 0000 | sleeping
00000002 00 a 02 awake(p) 0 up 0 001 ! 00000001 a 0101 | not sleeping
00000003 00 s 01 dozy 0 002 & 00000001 a 0000 ;u 00000004 n 0000 | half asleep
""",
    "index.noun": "device n 1 1 ~ 1 0 00000003\nmouse n 2 1 @ 2 1 00000002 00000001\n",
    "noun.exc": "mice mouse\n",
    "cntlist.rev": "dozy%5:00:00:asleep(p):00 1 3\nmouse%1:05:01:: 1 14\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, content in FOLDER.items():
        (tmp_path / name).write_text(content)
    return tmp_path


def test_a_synset_is_a_group_with_what_the_other_files_say(folder):
    groups = {entry.ref: entry for entry in formats.read(folder).entries}

    assert groups["00000001-n"].strengths
    assert replace(groups["00000001-n"], strengths=()) == make_entry(
        "group",
        ["mouse", "computer mouse"],
        pos="noun",
        note="a pointer",
        ref="00000001-n",
        details=(Detail("mouse", sense=2), Detail("computer mouse", ("trade name",))),
        cased=True,
    )
    assert groups["00000002-n"].details == (Detail("mouse", (), 1, 14, ("mice",)),)
    assert groups["00000001-a"].terms == ("asleep",)
    assert groups["00000003-a"].labels == ("trade name",)
    assert groups["00000003-a"].details == (Detail("dozy", frequency=3),)


def test_a_pointer_and_its_mirror_are_one_entry(folder):
    read = formats.read(folder)

    assert [(e.terms, e.relation, e.targets, e.joins) for e in read.entries if e.targets] == [
        (("mouse", "computer mouse"), "broader", ("device",), ("00000001-n", "00000003-n")),
        (("asleep",), "antonym", ("awake",), None),
        (("asleep",), "similar", ("dozy",), ("00000001-a", "00000003-a")),
    ]
    assert sorted(read.left_out.values()) == [1, 1]  # The `#m`, and the `@` to nowhere.


def test_a_bad_line_is_named_with_its_file(folder):
    (folder / "data.verb").write_text("00000001 29 v 04 breathe 0\n")

    with pytest.raises(FormatError, match=r"data\.verb, line 1: This isn't a WordNet synset"):
        formats.read(folder)
    assert len(formats.read(folder, skip_bad=True).skipped) == 1


def test_one_file_of_the_folder_is_refused(folder):
    with pytest.raises(FormatError, match="Import its folder"):
        formats.read(folder / "data.adj")


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(FormatError, match=r"no data\.noun"):
        formats.read(tmp_path)
