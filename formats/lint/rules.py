"""The faults that lie between lines."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice

from rapidfuzz.distance import OSA

from nearword.formats.lint.lines import Line, quoted, told_once
from nearword.models.errors import listed
from nearword.models.search import Problem, abbreviates

_COMPARED = 30  # Lines of one term, which bounds the work on a term that is in thousands.
_BRIDGED = 10  # Of those, the groups that are tested for being unrelated.


class Index:
    """The lines of each term."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.holding: defaultdict[str, list[Line]] = defaultdict(list)
        for line in lines:
            for key in dict.fromkeys(line.inputs + line.outputs) if line.is_rule else line.inputs:
                self.holding[key].append(line)
        self.in_cycles: set[int] = set()  # Lines that `chains` has blamed already.
        self.mapping = cache(self._mapping)

    def lines_of(self, key: str) -> list[Line]:
        return self.holding[key][:_COMPARED]

    def _mapping(self, key: str) -> dict[str, int]:
        """What Lucene puts in a term's place, each with the first line that says so."""
        lines = (line for line in reversed(self.holding[key]) if key in line.inputs)
        return {output: line.number for line in lines for output in line.outputs}


def duplicates(index: Index) -> Iterator[Problem]:
    """Lines that say nothing that one other line doesn't."""

    @cache
    def largest_first(key: str) -> list[Line]:
        return sorted(index.holding[key], key=_size, reverse=True)[:_COMPARED]

    first: dict[tuple[frozenset[str], frozenset[str]], int] = {}
    for line in index.lines:
        rarest = min(line.inputs, key=lambda key: len(index.holding[key]))
        if len(index.holding[rarest]) == 1:
            continue
        inputs, outputs = frozenset(line.inputs), frozenset(line.outputs)
        if (same := first.setdefault((inputs, outputs), line.number)) != line.number:
            yield Problem(line.number, "duplicate", "warning", f"This repeats line {same}.")
            continue
        for other in largest_first(rarest):
            if _size(other) <= _size(line):
                break
            if inputs.issubset(other.inputs) and outputs.issubset(other.outputs):
                message = f"Line {other.number} already says all of this."
                yield Problem(line.number, "duplicate", "warning", message)
                break


def _size(line: Line) -> int:
    return len(line.inputs) + len(line.outputs)


def chains(index: Index) -> Iterator[Problem]:
    """Lucene maps a term once, so a rule's target is never mapped again."""
    for cycle in _cycles(index):
        steps = zip(cycle, cycle[1:] + cycle[:1], strict=True)
        numbers = sorted({index.mapping(a)[b] for a, b in steps})
        index.in_cycles.update(numbers)
        path = " => ".join([*cycle[:6], *["..."] * (len(cycle) > 6), cycle[0]])
        message = f"The rules of lines {listed(map(str, numbers))} form a cycle: {path}."
        yield Problem(numbers[-1], "cycle", "error", message)
    for line in index.lines:
        if line.is_rule and line.number not in index.in_cycles:
            yield from islice(_broken_steps(index, line), 1)


def _broken_steps(index: Index, line: Line) -> Iterator[Problem]:
    for start in line.inputs[:_COMPARED]:
        reached = index.mapping(start)
        for middle in line.outputs[:_COMPARED]:
            for end, number in index.mapping(middle).items():
                if end not in reached and end != start:
                    message = (
                        f'"{start}" leads to "{middle}", and line {number} from there to "{end}", '
                        f'but Lucene takes only one step. Add "{end}" here if you mean that.'
                    )
                    yield Problem(line.number, "chain", "warning", message)


def _cycles(index: Index) -> Iterator[list[str]]:
    """Rings of terms that each give way to the next, found depth first."""
    starts = (key for line in index.lines if line.is_rule for key in line.inputs)
    replaced = {key: None for key in starts if key not in index.mapping(key)}
    done: set[str] = set()
    for start in replaced:
        path, places, pending = [start], {start: 0}, [iter(index.mapping(start))]
        while path and start not in done:
            if (key := next(pending[-1], None)) is None:
                done.add(path[-1])
                del places[path.pop()], pending[-1]
            elif key in places and key not in done:
                done.update(ring := path[places[key] :])
                yield ring
            elif key in replaced and key not in done:
                places[key] = len(path)
                path.append(key)
                pending.append(iter(index.mapping(key)))


def dropped(index: Index) -> Iterator[Problem]:
    """Rules after which a word no longer finds itself, unless they only correct its spelling."""
    rules, found = [line for line in index.lines if line.is_rule], []
    for line in rules:
        if line.number not in index.in_cycles and not any(
            key in index.mapping(key) for key in line.inputs
        ):
            lost = [key for key in line.inputs if not _is_respelled(key, line.outputs)]
            if lost:
                message = (
                    f"This rule drops its left side: a search for {quoted(lost)} no longer finds "
                    "that. To keep it, repeat it on the right."
                )
                found.append(Problem(line.number, "drops-left", "warning", message))
    yield from told_once(found) if 2 * len(found) > len(rules) else found


def _is_respelled(key: str, outputs: tuple[str, ...]) -> bool:
    letters = "".join(filter(str.isalnum, key))
    others = ("".join(filter(str.isalnum, output)) for output in outputs[:_COMPARED])
    return any(OSA.distance(letters, other) <= min(len(letters) // 4, 2) for other in others)


def bridges(index: Index) -> Iterator[Problem]:
    """Terms of several groups that no other term or line connects."""

    @cache
    def around(key: str) -> set[int]:
        return {line.number for line in index.lines_of(key)}

    abbreviations = []
    for key, lines in index.holding.items():
        groups = [line for line in lines[:_BRIDGED] if not line.is_rule and line.inputs[1:]]
        if len(groups) < 2:
            continue
        families: list[tuple[Line, set[int]]] = []  # The first group, and the lines that all touch.
        for group in groups:
            others = (other for other in group.inputs[:_COMPARED] if other != key)
            touched = set[int]().union(*map(around, others))
            kin = [family for family in families if not touched.isdisjoint(family[1])]
            families = [family for family in families if family not in kin]
            families.append((kin[0][0] if kin else group, touched.union(*(f[1] for f in kin))))
        if len(families) > 1:
            firsts = sorted(first for first, _ in families)
            names = [next(other for other in g.inputs if other != key) for g in firsts]
            sides = (f'"{name}" (line {g.number})' for name, g in zip(names, firsts, strict=True))
            message = f'"{key}" bridges unrelated groups, and finds {listed(sides, most=4)}.'
            problem = Problem(firsts[1].number, "bridge", "warning", message)
            if all(any(abbreviates(key, other) for other in g.inputs) for g in firsts):
                abbreviations.append(problem)
            else:
                yield problem
    yield from told_once(sorted(abbreviations, key=lambda problem: problem.line))
