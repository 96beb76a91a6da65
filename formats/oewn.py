"""Open English WordNet 2024, whose labels would hide `woman` and `teacher` as offensive."""

import re
import tomllib
from dataclasses import replace
from importlib.resources import files

from nearword.models.entries import Detail, Entry
from nearword.models.offence import OFFENSIVE, offends

LEXICON = "oewn", "2024"  # Its id and version in WN-LMF.


def correct_labels(groups: dict[str, Entry]) -> int:
    """Label its groups, by synset id, as data/oewn_labels.toml says. Returns how many lose one."""
    file = files("nearword.formats") / "data" / "oewn_labels.toml"
    known = tomllib.loads(file.read_text("utf-8"))
    unreliable, pattern = set(known["unreliable"]), re.compile(known["offensive_pattern"])
    doubtful = [id for id, group in groups.items() if not unreliable.isdisjoint(group.labels)]
    for id in doubtful:
        kept = tuple(label for label in groups[id].labels if label not in unreliable)
        groups[id] = replace(groups[id], labels=kept)
    for label, synsets in known["labels"].items():
        for number, terms in synsets.items():
            if found := groups.get(id := f"oewn-{number}"):
                groups[id] = _labelled(found, terms.split(", "), label)
    for id, group in groups.items():
        if pattern.search("\n".join(group.terms)) and not offends(group.labels):
            groups[id] = _labelled(group, list(filter(pattern.search, group.terms)), OFFENSIVE)
    return sum(not offends(groups[id].labels) for id in doubtful)


def _labelled(group: Entry, terms: list[str], label: str) -> Entry:
    if terms == ["*"]:
        return replace(group, labels=(*group.labels, label))
    details = {detail.term: detail for detail in group.details}
    for term in filter(terms.__contains__, group.terms):
        own = details.get(term) or Detail(term)
        if label not in own.labels:
            details[term] = replace(own, labels=(*own.labels, label))
    return replace(group, details=tuple(details.values()))
