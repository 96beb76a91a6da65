import pytest

from nearword import formats
from nearword.models.entries import Detail, Suppression, make_entry
from nearword.models.errors import FormatError
from nearword.models.files import Dictionary, Settings


def test_everything_comes_back_in_order(tmp_path):
    detail = Detail("mouse", ("old",), 2, 14, ("mice",), ("mowse",))
    written = Dictionary(
        [
            make_entry(
                "group",
                ["mouse", "Été"],
                pos="noun",
                note="a\nb\u2028",
                ref="1",
                details=(detail,),
                source="wn",
            ),
            make_entry("related", ["mouse"], ["animal"], "broader", joins=("1", "2"), source="wn"),
            make_entry("rule", ["tv"], ["tv", "television"], labels=("short",), source="user"),
        ],
        "en",
        "jsonl",
        [
            Suppression("synonym", "a", "b"),
            Suppression("term", "c"),
            Suppression("rename", "d", "E"),
        ],
        Settings(64, 8, "pepper", "en"),
    )

    formats.write(written, tmp_path / "out.jsonl", "jsonl")

    assert formats.read(tmp_path / "out.jsonl") == written


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"kind": "group", "terms": "ab"}', 'Expected a list in "terms"'),
        ('{"kind": "group", "terms": ["a"], "colour": 1}', "No field 'colour'"),
        ('{"kind": "clique", "terms": ["a"]}', "kind is group, list"),
        ('{"kind": "group", "terms": ["a"], "note": "\\ud800"}', "isn't JSON"),
        ('{"terms": ["a"]}', 'needs "kind"'),
        ('{"suppress": "synonym", "a": "x"}', "can't be empty"),
        ('{"nearword": 2}', "Upgrade Nearword"),
        ('{"kind": "group"', "isn't JSON"),
        ("[" * 100_000, "isn't JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_an_error_with_its_number(load, line, cause):
    with pytest.raises(FormatError, match=f"line 2: .*{cause}"):
        load("a.jsonl", '{"kind": "group", "terms": ["a", "b"]}\n' + line)
