"""Writing Solr files. A source that came from one keeps its text, but for edited lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, filterfalse
from typing import NamedTuple

from nearword.formats.losses import as_groups, losses
from nearword.formats.output import Output
from nearword.formats.solr import Rule, is_comment, parse_item, parse_rule, split, written
from nearword.formats.solr_analysis import ERASED, is_erased
from nearword.formats.solr_layout import BOM, Layout, ending
from nearword.models.entries import USER, Entry
from nearword.models.errors import InputError
from nearword.models.files import Dictionary, ExportReport
from nearword.models.terms import keys_of, spelling, term_key

_HEADING = "# Solr synonyms, written by Nearword"
_UNSAID = (
    *("related entries", "antonym entries", "parts of speech", "labels", "notes"),
    *("hidden spellings", "irregular forms", "frequencies"),
)


class Statement(NamedTuple):
    """What is left of one entry."""

    source: str | None
    rules: list[Rule]
    is_new: bool  # The user added it, so it may well have no line to take the place of.


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    layouts, lost = _layouts(dictionary), _unsaid(dictionary.entries)
    lines = _lines(dictionary.entries, layouts, lost)
    text = "".join(lines)
    content = text.encode(errors="replace")
    if len(layouts) == 1:
        (layout,) = layouts.values()
        with suppress(UnicodeEncodeError):  # A new term may need UTF-8.
            content = (layout.mark + text).encode(layout.encoding, "surrogateescape")
    with output.open() as file:
        file.write(content)
    return output.report(sum(1 for line in lines if line.strip() and line[0] != "#"), lost)


def plain_rules(dictionary: Dictionary) -> tuple[list[Rule], Counter[str]]:
    """The rules of a Solr export, each once and without weights, and what they leave out."""
    layouts, lost = _layouts(dictionary), _unsaid(dictionary.entries)
    skipped = {line.strip() for layout in layouts.values() for line in layout.skipped}
    rules = []
    for line in _lines(dictionary.entries, layouts, lost):
        if not is_comment(line) and line.strip() not in skipped:
            items = [[*map(parse_item, filter(str.strip, side))] for side in split(line)]
            sides = [[spelling(term) for term, _ in side] for side in items]
            rules.append(Rule(tuple(sides[0]), tuple(chain(*sides[1:]))))
    lost["weights"] = sum(any(Rule.of(entry).strengths) for entry in dictionary.entries)
    erased: set[str] = set()
    rules = [*dict.fromkeys(_loadable(rules, erased))]
    lost[ERASED] += len(erased)
    return rules, lost


def without_terms(text: str, keys: Collection[str]) -> str:
    """A kept layout, with no trace of the terms of these keys in its rules or its comments."""
    layout = Layout.loads(text)
    if not keys:
        return text
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, keys))})(?!\w)", re.IGNORECASE)
    lines = []
    for line, rule in _parsed(layout):
        if not rule:
            lines.append(named.sub("...", line))
        elif not any(key in keys for key in _keys(rule)):
            lines.append(line)
        elif rest := _without(rule, {t for t in _texts(rule) if term_key(t) in keys}):
            lines.append(_rewritten(line, rest) + ending(line))
    skipped = [named.sub("...", line) for line in layout.skipped]
    return layout._replace(lines=lines, skipped=skipped).dumps()


def _unsaid(entries: list[Entry]) -> Counter[str]:
    """What the entries hold besides synonyms."""
    lost = losses(entries, *_UNSAID)
    if lone := {term_key(e.terms[0]) for e in entries if e.kind == "group" and not e.terms[1:]}:
        linked = (e for e in entries if e.family == "synonym" and (e.targets or e.terms[1:]))
        lost["terms without a synonym"] = len(lone.difference(*(entry.keys for entry in linked)))
    return lost


def _layouts(dictionary: Dictionary) -> dict[str | None, Layout]:
    kept = dict[str | None, tuple[str, str]](dictionary.layouts.items())
    if dictionary.layout:  # Straight from a reader, whose entries name no source.
        kept[None] = dictionary.format, dictionary.layout
    return {name: Layout.loads(text) for name, (format, text) in kept.items() if format == "solr"}


def _lines(
    entries: list[Entry], layouts: dict[str | None, Layout], lost: Counter[str]
) -> list[str]:
    """The block of each Solr source, then the user's own rules, then those of other sources."""
    statements, erased = _statements(entries), set[str]()
    lines: list[str] = []
    newline = next((layout.newline for layout in layouts.values()), "\n")

    def extend(block: Iterable[str]) -> None:
        if (block := list(block)) and lines and not ending(lines[-1]):
            lines[-1] += newline
        lines.extend(block)

    present: set[Rule] = set()
    for source, layout in layouts.items():
        extend(_updated(layout, statements, source, present, erased))
    rest: defaultdict[str | None, list[str]] = defaultdict(list, {USER: []} if layouts else {})
    for source, rules, _ in statements:
        for rule in _loadable(filterfalse(present.__contains__, rules), erased):
            if rule not in present:
                present.add(rule)
                rest[source].append(rule.line())
    if not layouts:
        extend([_HEADING + newline])
    for source, block in rest.items():
        if len(rest) > 1 and not (layouts and source == USER):
            block[:0] = "", f"# From {' '.join(str(source).split())}"
        extend(line + newline for line in block)
    lost[ERASED] += len(erased)
    return lines


def _statements(entries: list[Entry]) -> list[Statement]:
    """An entry that lost a pair comes as several with one id. A list becomes pairs."""
    found: dict[int, Statement] = {}

    def add(id: int, entry: Entry, rule: Rule) -> None:
        is_new = entry.source == USER and id > 0
        found.setdefault(id, Statement(entry.source, [], is_new)).rules.append(rule)

    for entry, terms in as_groups((e for e in entries if e.kind == "list"), rules=False):
        add(entry.id, entry, Rule(terms))
    for at, entry in enumerate(entries, 1):
        only_labels = entry.strengths == (0, 0)
        if entry.kind in ("group", "rule") and not only_labels:
            add(entry.id or at, entry, Rule.of(entry))
    return [found[id] for id in sorted(found, key=abs)]


def _updated(
    layout: Layout,
    statements: list[Statement],
    source: str | None,
    present: set[Rule],
    erased: set[str],
) -> Iterator[str]:
    """The layout's lines as the statements now have them. `present` gains the rules written."""
    own = [statement for statement in statements if statement.source in (source, USER)]
    standing = {rule for statement in own for rule in statement.rules}
    parsed = list(_parsed(layout))
    present.update(rule for _, rule in parsed if rule in standing and rule)
    stale = {rule: None for _, rule in parsed if rule and rule not in standing}
    fresh = [statement for statement in own if not present.issuperset(statement.rules)]
    successors = _successors(list(stale), fresh)
    for line, rule in parsed:
        if not rule or rule in standing:
            yield line
        elif rules := [r for r in _loadable(successors.get(rule, []), erased) if r not in present]:
            present.update(rules)
            yield from (_rewritten(line, each) + layout.newline for each in rules[:-1])
            yield _rewritten(line, rules[-1]) + ending(line)


def _parsed(layout: Layout) -> Iterator[tuple[str, Rule | None]]:
    skipped = set(layout.skipped)
    for line in layout.lines:
        entry = None
        with suppress(InputError):
            entry = None if line in skipped else parse_rule(line.rstrip("\r\n").lstrip(BOM))
        yield line, Rule.of(entry) if entry else None


def _successors(stale: list[Rule], fresh: list[Statement]) -> dict[Rule, list[Rule]]:
    """For lines that no longer stand, the rules that edits made of them: the most alike."""
    holding = defaultdict(list)
    for line, rule in enumerate(stale):
        for key in _keys(rule):
            holding[key].append(line)
    likeness = []
    for at, (_, rules, is_new) in enumerate(fresh):
        keys = set().union(*map(_keys, rules))
        for line, shared in Counter(chain(*(holding.get(key, ()) for key in keys))).items():
            if not is_new or 2 * shared >= len(keys):
                likeness.append((-shared / len(keys | _keys(stale[line])), line, at))
    found, taken = {}, set()
    for _, line, at in sorted(likeness):
        if stale[line] not in found and at not in taken:
            found[stale[line]] = fresh[at].rules
            taken.add(at)
    # A line whose terms were all renamed is known only by its turn.
    renamed = (s.rules for at, s in enumerate(fresh) if s.source != USER and at not in taken)
    return found | dict(zip([rule for rule in stale if rule not in found], renamed, strict=False))


def _rewritten(line: str, rule: Rule) -> str:
    """The rule in the line's style. A term that stays is written as it was."""
    old = [[item.strip() for item in side if item.strip()] for side in split(line.lstrip(BOM))]
    comma = ", " if ", " in line or "," not in line else ","
    sides = []
    for side, items in zip(rule.sides(), [*old, []], strict=False):
        kept = {(spelling(term), n): item for item in items for term, n in [parse_item(item)]}
        sides.append(comma.join(kept.get(each) or written(*each) for each in side.items()))
    text = (" => " if " =>" in line or "=>" not in line else "=>").join(sides)
    return "\\" + text if is_comment(text) else text


def _loadable(rules: Iterable[Rule], erased: set[str]) -> Iterator[Rule]:
    """The rules that link something, less the terms that Lucene refuses, which join `erased`."""
    for rule in rules:
        if _links(rule) and (gone := {*filter(is_erased, _texts(rule))}):
            erased |= gone
            rule = _without(rule, gone) or Rule(())
        if _links(rule):
            yield rule


def _links(rule: Rule) -> bool:
    return len(rule.terms) > 1 or bool(rule.targets and rule.targets != rule.terms)


def _without(rule: Rule, gone: Collection[str]) -> Rule | None:
    sides = [{t: s for t, s in side.items() if t not in gone} for side in rule.sides()]
    strengths = tuple(chain(*(side.values() for side in sides))) if rule.strengths else ()
    return Rule(tuple(sides[0]), tuple(chain(*sides[1:])), strengths) if all(sides) else None


def _texts(rule: Rule) -> tuple[str, ...]:
    return rule.terms + rule.targets


def _keys(rule: Rule) -> set[str]:
    return set(keys_of(_texts(rule)))
