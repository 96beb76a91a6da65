"""Request bodies for Elasticsearch's synonyms API: `PUT _synonyms/NAME`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from itertools import count
from pathlib import Path

import orjson

from nearword.formats.output import Output
from nearword.formats.reader import opened
from nearword.formats.solr import Rule
from nearword.formats.solr_writer import plain_rules
from nearword.models.files import Dictionary, ExportReport
from nearword.models.terms import keys_of

RULES_IN_A_SET = 10_000  # Elasticsearch's limit.
_START = b'{"synonyms_set": [\n'


def write(dictionary: Dictionary, output: Output) -> ExportReport:
    """Further sets go to `NAME-2.json` and so on. One left from a longer export is emptied."""
    rules, lost = plain_rules(dictionary)
    sets = _sets(rules)
    for number in count(1):
        path = _numbered(output.path, number)
        again = number > 1 and _is_ours(path)  # It may be empty, so its terms can't tell.
        if number > len(sets) and not again:
            break
        lines = [rule.line() for rule in sets[number - 1]] if number <= len(sets) else []
        records = (orjson.dumps({"id": _id(line), "synonyms": line}) for line in lines)
        with (replace(output, may_replace=None) if again else output).open(path) as file:
            file.write(_START + b",\n".join(records) + b"\n]}\n")
    return output.report(len(rules), lost)


def _id(line: str) -> str:
    """The same in every export, wherever the rule moves."""
    return blake2b(line.encode(), digest_size=8).hexdigest()


def _numbered(path: Path, number: int) -> Path:
    packed = path.suffix if path.suffix.lower() == ".gz" else ""
    name = Path(path.name.removesuffix(packed))
    return path if number == 1 else path.with_name(f"{name.stem}-{number}{name.suffix}{packed}")


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with opened(path) as file:
        return file.head().startswith(_START.decode())


def _sets(rules: list[Rule]) -> list[list[Rule]]:
    """Rules that share a term stay in one set if they fit, or one filter would feed the next."""
    if len(rules) <= RULES_IN_A_SET:
        return [rules]
    sets: list[list[Rule]] = [[]]
    for family in _families(rules):
        if RULES_IN_A_SET - len(sets[-1]) < len(family) <= RULES_IN_A_SET:
            sets.append([])
        for rule in family:
            if len(sets[-1]) == RULES_IN_A_SET:
                sets.append([])
            sets[-1].append(rule)
    return sets


def _families(rules: list[Rule]) -> Iterator[list[Rule]]:
    holding = defaultdict(list)
    for at, rule in enumerate(rules):
        for key in keys_of(rule.terms + rule.targets):
            holding[key].append(at)
    seen: set[int] = set()
    for first in range(len(rules)):
        if first not in seen:
            family = [first]
            seen.add(first)
            for at in family:
                for key in keys_of(rules[at].terms + rules[at].targets):
                    family += (new := [o for o in holding.pop(key, ()) if o not in seen])
                    seen.update(new)
            yield [rules[at] for at in sorted(family)]
