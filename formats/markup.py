"""XML parsed safely: no entity is expanded and nothing is fetched."""

import codecs
from collections.abc import Callable, Collection, Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers import expat

from nearword.formats.input import LINES, InputFile
from nearword.models import limits
from nearword.models.errors import LimitError

DEPTH = 200
TAG_BYTES = 8 * limits.LINE_BYTES

TextReceiver = Callable[[str], object]
Start = Callable[[str, dict[str, str], int], TextReceiver | None]


def parse_xml(file: InputFile, start: Start = lambda tag, attributes, line: None) -> None:
    """Call `start` with each element's tag, attributes and line. It may ask for the text."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    ended: list[str] = []  # End tags go straight to a list: a call into Python for each is slow.
    elements = counted = quiet = 0

    def refuse(cause: str | LimitError) -> None:
        raise file.error(parser.CurrentLineNumber, cause)

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        elements += 1
        if elements - counted - len(ended) > DEPTH or elements > LINES:
            refuse(LimitError(f"The limit on XML is {LINES:,} elements, nested {DEPTH} deep."))
        if receiver := start(tag, attributes, parser.CurrentLineNumber):
            collect(receiver)

    def collect(receiver: TextReceiver) -> None:
        def closed(tag: str) -> None:
            ended.append(tag)
            parser.CharacterDataHandler, parser.EndElementHandler = None, ended.append
            receiver("".join(text))

        text: list[str] = []
        parser.CharacterDataHandler, parser.EndElementHandler = text.append, closed

    def entity(name: str, *_: object) -> None:
        refuse(f"Nearword expands no entities, such as {name!r}. Run xmllint --noent on the file.")

    parser.StartElementHandler, parser.EndElementHandler = opened, ended.append
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    try:
        for block in _blocks(file):
            before = elements
            parser.Parse(block, False)
            counted += len(ended)
            ended.clear()
            quiet = quiet + len(block) if elements == before else 0
            if quiet > TAG_BYTES:
                refuse(LimitError(f"The limit on a tag or its text is {TAG_BYTES:,} bytes."))
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        cause = f"The XML is broken: {expat.ErrorString(error.code)}."
        if "invalid token" in cause:
            cause += " If the file isn't in the encoding that it declares, use --encoding."
        raise file.error(error.lineno, cause) from None
    except (LookupError, ValueError) as error:
        if isinstance(error, LimitError) or (elements and not isinstance(error, UnicodeError)):
            raise
        raise file.error(None, f"The text can't be decoded ({error}). Use --encoding.") from None
    finally:  # The handlers and the parser hold each other, and through `start` all that was read.
        parser.StartElementHandler = parser.EndElementHandler = None
        parser.EntityDeclHandler = parser.SkippedEntityHandler = None


def elements(file: InputFile, tags: Collection[str]) -> Iterator[Element]:
    """Each element with one of these `tags`, in any namespace. It is emptied after its turn."""
    parse_xml(file)  # Within its limits and without entities, the file is safe to make a tree of.
    parser: XMLPullParser[Element] = XMLPullParser()
    try:
        for block in _blocks(file):
            parser.feed(block)
            for *_, element in parser.read_events():
                if isinstance(element, Element) and local(element.tag) in tags:
                    yield element
                    element.clear()
    except ParseError as error:  # A prefix without its namespace.
        raise file.error(error.position[0], f"The XML is broken: {error}.") from None


def local(tag: str) -> str:
    return tag.rpartition("}")[2]


def _blocks(file: InputFile) -> Iterator[bytes | str]:
    """Bytes for expat to decode as the file declares, or text, which overrides the declaration."""
    blocks = file.blocks()
    return codecs.iterdecode(blocks, file.encoding) if file.encoding else blocks
