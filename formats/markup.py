"""XML parsed safely: no entity is expanded and nothing is fetched."""

import codecs
from collections.abc import Callable, Iterator
from xml.parsers import expat

from nearword.formats.reading import LINES, Reading
from nearword.models import limits
from nearword.models.errors import LimitError

DEPTH = 200


def parse_xml(
    reading: Reading,
    start: Callable[[str, dict[str, str], int], object] = lambda tag, attributes, line: None,
    end: Callable[[str, str], object] = lambda tag, text: None,
) -> None:
    """Call `start` with each element's attributes and line, and `end` with its last text."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    text: list[str] = []
    depth = elements = fed = 0

    def refuse(cause: str | LimitError) -> None:
        raise reading.error(parser.CurrentLineNumber, cause)

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > DEPTH or elements > LINES:
            refuse(LimitError(f"The limit on XML is {LINES:,} elements, nested {DEPTH} deep."))
        text.clear()
        start(tag, attributes, parser.CurrentLineNumber)

    def closed(tag: str) -> None:
        nonlocal depth
        depth -= 1
        end(tag, "".join(text))
        text.clear()

    def entity(name: str, *_: object) -> None:
        refuse(f"Nearword expands no entities, such as {name!r}. Run xmllint --noent on the file.")

    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.CharacterDataHandler = text.append
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    try:
        for block in _blocks(reading):
            parser.Parse(block, False)
            fed += len(block)
            # Expat may put off a half-read tag until its buffer has doubled, hence the slack.
            if fed - parser.CurrentByteIndex + sum(map(len, text)) > 8 * limits.LINE_BYTES:
                refuse(
                    LimitError(
                        f"The limit on a tag or its text is {8 * limits.LINE_BYTES:,} bytes."
                    )
                )
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = f"The XML is broken: {expat.ErrorString(error.code)}."
        if "invalid token" in cause:
            cause += " If the file isn't in the encoding that it declares, use --encoding."
        raise reading.error(error.lineno, cause) from None
    except (LookupError, ValueError) as error:
        if isinstance(error, LimitError) or (elements and not isinstance(error, UnicodeError)):
            raise
        raise reading.error(None, f"The text can't be decoded ({error}). Use --encoding.") from None


def _blocks(reading: Reading) -> Iterator[bytes | str]:
    """Bytes for expat to decode as the file declares, or text, which overrides the declaration."""
    blocks = reading.blocks()
    return codecs.iterdecode(blocks, reading.encoding) if reading.encoding else blocks
