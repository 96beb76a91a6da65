import re

from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from nearword.interfaces.lsp.documents import Document

TEXT = st.text("aé€🙂\r\n\f\u2028", max_size=8)
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def opened(text, encoding="utf-16"):
    return Document(types.TextDocumentItem("file:///a.txt", "text", 1, text), encoding)


def places(text, encoding):
    """Every offset that has a position, worked out the slow way."""
    codec, width = UNITS[encoding]
    for offset in range(len(text) + 1):
        if text[offset - 1 : offset + 1] != "\r\n" or not offset:
            *lines, last = re.split(r"\r\n|\r|\n", text[:offset])
            yield offset, types.Position(len(lines), len(last.encode(codec)) // width)


@given(TEXT, st.sampled_from(list(UNITS)), st.data())
def test_positions_stay_right_through_any_changes(text, encoding, data):
    document = opened(text, encoding)
    for _ in range(5):
        anywhere = st.sampled_from(list(places(text, encoding)))
        (start, first), (end, last) = sorted([data.draw(anywhere), data.draw(anywhere)])
        new = data.draw(TEXT)
        document.change(types.TextDocumentContentChangePartial(types.Range(first, last), new))
        text = text[:start] + new + text[end:]

        assert document.text == text
        for offset, position in places(text, encoding):
            assert document.offset(position) == offset
            expected = {"line": position.line, "character": position.character}
            assert document.range(offset, offset)["start"] == expected


def test_a_position_past_the_end_means_the_end():
    document = opened("ab\r\ncd")
    assert document.offset(types.Position(0, 99)) == 2
    assert document.offset(types.Position(9, 0)) == 6
