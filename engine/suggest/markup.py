"""What in a text is no prose: addresses, code, mathematics, and the markup of LaTeX and HTML.

A caller seldom knows its text's format, and formats are mixed, so all are looked for at once.
"""

import html
import re
import unicodedata

_PARAGRAPH = 600  # Characters searched on each side for the ends of inline code or an address.
_BLOCK = 10_000  # Characters searched back for the start of a block of code.

# LaTeX commands whose first argument is a name, a key or code.
_NAMING = (
    r"begin|end|label|\w*ref|\w*cite\w*|usepackage|documentclass|include\w*|input|url|path"
    r"|bib\w+|addbibresource|\w*newcommand|newenvironment|newtheorem|set\w+|use\w+|\w*style|texttt"
    r"|lstinline|[gG]ls\w*|\w*color|[hv]space|index|si|selectlanguage|foreignlanguage"
)
_LINE = r"(?:[^\n{0}]|\n(?![ \t\r]*\n))"  # Any character but {0}, within the paragraph.
_SIGN = re.compile(r"[`$\\<@_/={&#]|\w[.:]+\w|\w\(|\][(\[:]|--\w")
_INLINE = re.compile(
    rf"""
      (?P<ticks>(?<![`\\])`+)(?!`)(?:(?!'')[^\n]|\n(?![ \t\r]*\n))+?(?<![`\\])(?P=ticks)(?![`\w])
    | \\verb\*?(?P<bar>[^\w\s]).*?(?P=bar)
    | \\begin\{{(?:tabular|array|longtable)\w*\}}(?:\[\w*\]|\{{[^\n]*\}})*
    | \\(?:{_NAMING})\*?(?:\[[^\]\n]*\])*\{{[^{{}}]*\}}(?:\[[^\]\n]*\])?
    | \\\({_LINE.format("")}*?\\\)
    | (?<![\\$\w])\$(?![\s$]){_LINE.format("$")}+(?<![\s\\])\$(?!\d)
    | </?[a-zA-Z][\w:-]*(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s>]+))?)*\s*/?>
    | (?<=\])(?:\([^\s()]*(?:\([^\s()]*\)[^\s()]*)*(?:\s+"[^"\n]*")?\)|\[[^\]\n]+\])
    | ^[ ]*\[[^\]\n]+\]:[ ]*\S+ | \[\^[^\]\s]+\] | \{{[{{%\#][^\n]*?[}}%\#]\}} | \$\{{?[A-Za-z_]\w*
    | \b(?:[a-z][a-z+.-]{{1,15}}://|www\.|mailto:|doi:)[^\s<>"}}]*[^\s<>"}}.,;:!?)\]]
    | (?<![\w.+-])[\w.+-]*@\w[\w.:-]*\w                           # An e-mail address, or a handle.
    | (?<![\w/.~])(?:[~.]*/|[A-Z]:\\)[\w.-]+(?:[/\\][\w.-]+)*(?![\w.-]*/\s)     # A path.
    | (?<![\w/.-])(?:[\w-]+/)*[\w-]{{2,}}(?:(?:\.|::)[a-z_]\w*)+(?:/[\w./-]*\w)?  # file.txt
    | \b[^\W_]+(?:_+[^\W_]+)+\b | \b\w+\((?!e?s?\)|e\)s)[^\s()]*\) | \b\w+\(\) | \b\w+=[^\s=]+
    | (?<!\S)--[a-z][\w-]*(?=[\s=]) | (?<![\w&])\#[a-z]\w+
    """,
    re.VERBOSE | re.MULTILINE,
)
_FENCE = re.compile(r"^[ \t>]*(```+(?!.*`)|~~~+)(.*)", re.MULTILINE)
_ENVIRONMENTS = (
    r"(?:[vV]erbatim|lstlisting|minted|equation|align\w*|gather|multline|eqnarray|\w*math"
    r"|tikzpicture)\*?"
)
_OPENING = re.compile(rf"\\begin\{{{_ENVIRONMENTS}\}}|(?<!\\)\\\[|<(?:code|pre|script|style)\b")
_CLOSING = re.compile(rf"\\end\{{{_ENVIRONMENTS}\}}|\\\]|</(?:code|pre|script|style)>")
_FRONT_MATTER = re.compile(rf"---\r?\n[\w-]+:(?s:.){{0,{_BLOCK}}}?\n---")

_ACCENTS = dict(
    zip(
        "`'^~=.\"uHvrck",
        "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u0306\u030b\u030c\u030a\u0327\u0328",
        strict=True,
    )
)
_ACCENTED = r"""\\(?:[`'^~=."]|[uHvrck](?=[{ ]) ?)(?:\{\\?[a-zA-Z]\}|\\i\b ?|[a-zA-Z])"""
_LIGATURE = r"\\(?:oe|OE|ae|AE|ss)"
# A letter that LaTeX or HTML writes with several characters.
LETTER = (
    rf"\{{(?:{_ACCENTED}|{_LIGATURE})\}}|{_ACCENTED}|{_LIGATURE}(?:\{{\}}| )"
    r"|&[a-zA-Z]{1,2}(?:acute|grave|circ|uml|tilde|cedil|ring|slash|lig);"
)
# A place within a word where a line may break, or does.
BREAK = r"(?:\u00ad|\\-|&shy;)(?:\r?\n[ \t]*)?|[-\u2010]\r?\n[ \t]*"
_LETTER, _BREAK = re.compile(LETTER), re.compile(BREAK)


def inline_code(text: str, offset: int) -> list[tuple[int, int]]:
    """The stretches near `offset` that are no prose, in order."""
    start, end = max(0, offset - _PARAGRAPH), offset + _PARAGRAPH
    start = max(start, text.rfind("\n\n", start, offset))
    if (blank := text.find("\n\n", offset, end)) >= 0:
        end = blank
    if not _SIGN.search(text, start, end):
        return []
    return [found.span() for found in _INLINE.finditer(text, start, end)]


def in_code_block(text: str, offset: int) -> bool:
    """Whether `offset` is in a block of code or of mathematics, or in a file's front matter."""
    before = text[max(0, offset - _BLOCK) : offset]
    if (head := _FRONT_MATTER.match(text)) and offset < head.end():
        return True
    if ("```" in before or "~~~" in before) and _fenced(text, offset):
        return True
    if "$$" in before and before.rpartition("\n\n")[2].count("$$") % 2:
        return "$$" in text[offset : offset + _BLOCK]
    if "\\" not in before and "<" not in before:
        return False
    opened = max((found.end() for found in _OPENING.finditer(before)), default=0)
    return bool(opened) and not _CLOSING.search(before, opened)


def _fenced(text: str, offset: int) -> bool:
    """A fence that names a language opens a block. Bare ones are told apart by counting."""
    line_end = text.find("\n", offset)
    end = len(text) if line_end < 0 else line_end
    fences = _FENCE.findall(text, max(0, offset - _BLOCK), end)
    named = [at for at, (_, language) in enumerate(fences) if language.strip()]
    opening = ""
    for marks, language in fences[named[0] :] if named else _FENCE.findall(text, 0, end):
        if not opening:
            opening = marks
        elif marks.startswith(opening) and not language.strip():
            opening = ""
    return bool(opening)


def plain(word: str, hyphen: str = "") -> str:
    """A word as it is read. `hyphen` stands for one at the end of a line, which may be its own."""
    word = _BREAK.sub(lambda found: hyphen if found[0][0] in "-\u2010" else "", word)
    return unicodedata.normalize("NFC", _LETTER.sub(_letter, word))


def _letter(found: re.Match[str]) -> str:
    if found[0][0] == "&":
        return html.unescape(found[0])
    bare = re.sub(r"[\\{} ]", "", found[0])
    ligature = {"oe": "œ", "OE": "Œ", "ae": "æ", "AE": "Æ", "ss": "ß"}.get(bare)
    return ligature or bare[-1] + _ACCENTS[bare[0]]
