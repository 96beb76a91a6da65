"""Derive the built-in dictionary, formats/data/english.zip.

    python scripts/derive_english.py english-wordnet-2024.xml.gz moby-thesaurus.txt.gz cntlist.rev

The last is WordNet 3.0's file of counts, which Debian's wordnet-base installs.
formats/data/README.md says what is kept and changed.
"""

import argparse
import gc
import gzip
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree import ElementTree

import english_associations as associations
import numpy as np

from nearword import formats
from nearword.formats import builtin
from nearword.formats.input import InputFile
from nearword.formats.pointers import End, Pointer, add_groups
from nearword.models.entries import INTRANSITIVE, Detail, Entry
from nearword.models.offence import OFFENSIVE, is_taboo, offends
from nearword.models.terms import term_key

HERE = Path(__file__).resolve().parent
TARGET = HERE.parent / "formats" / "data" / "english.zip"
CHANGES = tomllib.loads((HERE / "english_labels.toml").read_text("utf-8"))
RELATIONS = {
    "hypernym": "broader",
    "similar": "similar",
    "also": "see_also",
    "antonym": "antonym",
}


@dataclass
class Extras:
    """What the wordnet's file says beyond what an import keeps. Synsets lose their `oewn-`."""

    senses: dict[str, tuple[str, str]] = field(default_factory=dict)  # Term and synset, by id.
    relations: list[tuple[str, str, str]] = field(default_factory=list)  # Type, source, target.
    frames: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    people: set[str] = field(default_factory=set)  # The synsets of kinds of person.


def short(id: str) -> str:
    return id.removeprefix("oewn-")


def split(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def read_extras(path: Path) -> Extras:
    extras = Extras()
    with gzip.open(path) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == "LexicalEntry":
                term = element.find("Lemma").get("writtenForm")
                owners = element.findall("Sense")
                for sense in owners:
                    synset = short(sense.get("synset"))
                    extras.senses[short(sense.get("id"))] = term, synset
                    extras.frames[synset].update(sense.get("subcat", "").split())
            elif element.tag == "Synset":
                owners = [element]
                named = element.find("*[@relType='instance_hypernym']") is not None
                if element.get("lexfile") == "noun.person" and not named:
                    extras.people.add(short(element.get("id")))
            else:
                continue
            extras.relations += [
                (relation.get("relType"), short(owner.get("id")), short(relation.get("target")))
                for owner in owners
                for relation in owner.iterfind("*[@relType]")
            ]
            element.clear()
    return extras


def read_counts(path: Path, extras: Extras) -> dict[tuple[str, str], int]:
    """By term and synset. A sense's id holds its WordNet sense key."""
    lines = (re.sub(r"\((?:a|p|ip)\)", "", line).split() for line in path.read_text().splitlines())
    by_key = {key: int(count) for key, _, count in lines}
    counts = {}
    for id, (term, synset) in extras.senses.items():
        rest = id.rpartition("__")[2].replace("-ap-", "'").replace(".", ":")
        if count := by_key.get(f"{term.lower().replace(' ', '_')}%{rest}"):
            counts[term, synset] = count
    return counts


def labels_of(group: Entry) -> tuple[tuple[str, ...], dict[str, tuple[str, ...]]]:
    """The group's labels and each term's, as english_labels.toml corrects them."""
    dropped = {*CHANGES["needless"], INTRANSITIVE}
    common = tuple(label for label in group.labels if label not in dropped)
    for label, pattern in CHANGES["defined_as"].items():
        if {*common} <= {OFFENSIVE, "obscenity"} and re.search(pattern, group.note or ""):
            common = (label, *common)
    own = dict.fromkeys(group.terms, ())
    for detail in group.details:
        own[detail.term] = tuple(each for each in detail.labels if each not in CHANGES["needless"])
    for term, labels in own.items():
        if is_taboo(term_key(term), "en") and not offends(common + labels):
            own[term] += (OFFENSIVE,)
    return common, own


def revised_groups(
    read: dict[str, Entry], extras: Extras, counts: dict[tuple[str, str], int]
) -> dict[str, Entry]:
    """With counts and corrected labels, and without definitions."""
    # Homographs are ranked apart in the file. Here a term's senses are numbered together.
    senses = defaultdict(list)
    for ref, group in read.items():
        ranks = {detail.term: detail.sense for detail in group.details}
        for term in group.terms:
            senses[term, group.pos].append((ranks.get(term) or 1, -counts.get((term, ref), 0), ref))
    rank = {
        (term, ref): number
        for (term, _), found in senses.items()
        for number, (_, _, ref) in enumerate(sorted(found), 1)
        if len(found) > 1
    }
    groups = {}
    for ref, group in read.items():
        common, own = labels_of(group)
        frames = extras.frames[ref]
        if frames and not any(frame.startswith(("vt", "ditransitive")) for frame in frames):
            common += (INTRANSITIVE,)
        forms = {detail.term: detail.forms for detail in group.details}
        details = (
            Detail(t, own[t], rank.get((t, ref)), counts.get((t, ref)), forms.get(t, ()))
            for t in group.terms
        )
        groups[ref] = Entry(
            "group",
            group.terms,
            pos=group.pos,
            labels=common,
            ref=ref,
            details=tuple(detail for detail in details if detail != Detail(detail.term)),
            cased=True,
        )
    return groups


def pointers(extras: Extras) -> Iterator[Pointer]:
    def end(id: str) -> End:
        term, synset = extras.senses.get(id, (None, id))
        return synset, term

    wrong = set(map(frozenset, CHANGES["wrong"]))
    for type, source, target in extras.relations:
        if type in RELATIONS and {source, target} not in wrong:
            yield RELATIONS[type], end(source), end(target)


def term_labels(group: Entry) -> dict[str, tuple[str, ...]]:
    own = {detail.term: detail.labels for detail in group.details}
    return {term: group.labels + own.get(term, ()) for term in group.terms}


def with_labels(entry: Entry, groups: dict[str, Entry]) -> Entry:
    """A relation of two groups with their terms' labels, so that it can be read alone."""
    if not entry.joins:
        return replace(entry, cased=True)
    labels = term_labels(groups[entry.joins[1]]) | term_labels(groups[entry.joins[0]])
    details = tuple(Detail(t, labels[t]) for t in dict.fromkeys(entry.terms + entry.targets))
    return replace(entry, details=tuple(each for each in details if each.labels), cased=True)


def associated(
    groups: dict[str, Entry], definitions: dict[str, str], extras: Extras, moby: list[Entry]
) -> list[Entry]:
    vocabulary = associations.Vocabulary(groups)
    marks = [(t, offends(each)) for g in groups.values() for t, each in term_labels(g).items()]
    everything = np.ones(len(vocabulary.words), bool)
    offensive = ~vocabulary.mask(term for term, mark in marks if not mark)
    loaded = vocabulary.mask([term for term, mark in marks if mark] + split(CHANGES["loaded"]))
    peoples = [term for ref in extras.people for term in groups[ref].terms if term[0].isupper()]
    identities = vocabulary.mask(peoples + split(CHANGES["identities"]))

    pairs = associations.without(associations.listed(vocabulary, moby), loaded, loaded)
    clean = {ref: text for ref, text in definitions.items() if not offends(groups[ref].labels)}
    pairs += associations.defining(vocabulary, clean)
    pairs = associations.without(pairs, identities, everything)
    families = [
        (extras.senses[source], extras.senses[target])
        for type, source, target in extras.relations
        if type in ("derivation", "pertainym")
    ]
    pairs += associations.derived(vocabulary, families)
    return associations.entries(vocabulary, associations.without(pairs, offensive, everything))


def derive(wordnet: Path, moby: Path, counts: Path) -> list[Entry]:
    read = {short(entry.ref): entry for entry in formats.read(wordnet).entries if entry.ref}
    labels = tomllib.loads(TARGET.with_name("oewn_labels.toml").read_text("utf-8"))["labels"]
    if unknown := {ref for refs in labels.values() for ref in refs} - read.keys():
        raise SystemExit(f"oewn_labels.toml names synsets that the file lacks: {unknown}")
    extras = read_extras(wordnet)
    groups = revised_groups(read, extras, read_counts(counts, extras))
    add_groups(file := InputFile(wordnet.name), groups, pointers(extras))
    definitions = {ref: group.note for ref, group in read.items() if group.note}
    return [with_labels(entry, groups) for entry in file.dictionary.entries] + associated(
        groups, definitions, extras, formats.read(moby, "moby").entries
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name in ("wordnet", "moby", "counts"):
        parser.add_argument(name, type=Path)
    gc.disable()  # Millions of objects, and no cycles.
    entries = derive(**vars(parser.parse_args()))
    builtin.write(entries, TARGET)
    if builtin.read().entries != entries:
        raise SystemExit("The file doesn't read back as it was written.")
    print(f"{len(entries):,} entries in {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
