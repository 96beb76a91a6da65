import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nearword.models.errors import FormatError
from nearword.store.api.search import lint

CLEAN = """# Furniture
sofa, couch, settee

iphone => iphone, smartphone
i-pod, i pod, ipod => ipod
recieve => receive
car => car, auto
auto => auto, car
1\\,000, one thousand
us, US, United States
lamp, lantern|0.8
🚲, bicycle
"""


@pytest.fixture
def found(tmp_path):
    def found(content, **options):
        path = tmp_path / "synonyms.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [(each.line, each.kind, each.severity) for each in lint(path, **options)]

    return found


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_sound_file_has_no_problem(found, newline):
    assert found(CLEAN.replace("\n", newline)) == []


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("x => y => z", (1, "syntax", "error")),
        ("?, question mark", (1, "erased", "error")),
        ("½, half", (1, "erased", "error")),
        ("rug, mat, ", (1, "erased", "error")),
        ("  ", (1, "erased", "error")),
        ("c++, cpp", (1, "erased", "warning")),
        ("rug, mat\nMat, rug", (2, "duplicate", "warning")),
        ("rug, mat\nmat, carpet, rug", (1, "duplicate", "warning")),
        ("rug, mat, rug", (1, "duplicate", "warning")),
        ("rug", (1, "no-synonym", "warning")),
        ("it, computing", (1, "stop-word", "warning")),
        ("chest of drawers, dresser", (1, "stop-word", "warning")),
        ("tv => television", (1, "drops-left", "warning")),
        ("mac => mac, laptop\nlaptop => laptop, computer", (1, "chain", "warning")),
        ("mac => mac, laptop\nlaptop, notebook", (1, "chain", "warning")),
        ("laptop, notebook\nnotebook, notepad, jotter", (2, "bridge", "warning")),
        ("television, tv\ntelevison, telly", (2, "spelling", "warning")),
        ("wi-fi, wlan\nwifi, wireless", (2, "spelling", "warning")),
        ("café, bistro\ncafe, coffee shop", (2, "spelling", "warning")),
        ("laptop, computer\nlpatop, pc", (2, "spelling", "warning")),
    ],
)
def test_each_fault_is_found_on_its_line_and_nothing_else(found, lines, expected):
    assert found(f"{lines}\n{CLEAN}") == [expected]


def test_a_cycle_is_one_error_that_names_its_lines(tmp_path):
    (tmp_path / "s.txt").write_text("big => large\nlarge => huge\nrug, mat\nhuge => big\n")

    (problem,) = lint(tmp_path / "s.txt")

    assert (problem.line, problem.kind, problem.severity) == (4, "cycle", "error")
    assert "1, 2 and 4" in problem.message and "big => large => huge => big" in problem.message


def test_groups_that_another_term_or_line_connects_are_no_bridge(found):
    assert found("sofa, couch, divan\nsofa, couch, settee\n") == []
    assert found("sofa, couch\nsofa, settee\ncouch, settee\n") == []


def test_a_habit_is_told_once_and_hides_no_other_fault(found):
    habit = "".join(f"old{n} => modern{n}\n" for n in range(50))

    assert found(habit + "?, what\n") == [(1, "drops-left", "warning"), (51, "erased", "error")]


def test_the_stop_words_can_be_the_users_own(found):
    assert found("it, computing\nthé, infusion\nor, doré\n", stop_words=["Thé"]) == [
        (2, "stop-word", "warning")
    ]


def test_bad_bytes_are_errors_on_their_lines_until_the_encoding_is_named(found):
    assert found(b"rug, mat\nsj\xf6, insj\xf6\n") == [(2, "syntax", "error")]
    assert found(b"rug, mat\nsj\xf6, insj\xf6\n", encoding="latin-1") == []


def test_a_byte_order_mark_before_a_comment_is_told(found):
    assert found("\ufeff# Rugs, mats\nrug, mat\n") == [(1, "syntax", "warning")]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FormatError, match=r"none\.txt"):
        lint(tmp_path / "none.txt")


@given(st.lists(st.lists(st.sampled_from([*"abc,, \\|#1", "=>", "letters"])).map("".join)))
def test_any_lines_give_problems_on_lines_that_exist(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_text("\n".join(["rug, mat", *lines]))

    assert all(1 <= problem.line <= len(lines) + 1 for problem in lint(path))


def test_the_command_fails_on_errors_and_with_strict_on_warnings(nearword, tmp_path):
    (tmp_path / "bad.txt").write_text("rug, mat\n?, what\n")
    (tmp_path / "odd.txt").write_text("tv => television\n")

    done = nearword("lint", "bad.txt", "odd.txt", status=1, cwd=tmp_path)

    assert [line.split(": ")[:2] for line in done.stdout.splitlines()] == [
        ["bad.txt:2", "error"],
        ["odd.txt:1", "warning"],
    ]
    assert json.loads(nearword("lint", "odd.txt", "--json", cwd=tmp_path).stdout)[0]["line"] == 1
    nearword("lint", "odd.txt", "--strict", status=1, cwd=tmp_path)
    nearword("lint", "odd.txt", "--strict", "--ignore", "drops-left", cwd=tmp_path)
