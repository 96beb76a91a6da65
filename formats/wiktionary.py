"""Wiktionary as kaikki.org publishes it: a line of JSON for each word and part of speech."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from nearword.formats.input import InputFile
from nearword.formats.jsonl import decoded
from nearword.formats.labels import kind_of, part_of_speech
from nearword.models.entries import Detail, Entry, Relation, make_entry
from nearword.models.errors import InputError
from nearword.models.terms import spelling

_RELATIONS: dict[str, Relation] = {
    "synonyms": "synonym",
    "antonyms": "antonym",
    "hypernyms": "broader",
    "hyponyms": "narrower",
    "troponyms": "narrower",
}
_OTHERS = ("related", "derived", "coordinate_terms", "meronyms", "holonyms")
_NO_USAGE = {"countable", "uncountable", "transitive", "masculine", "feminine", "neuter", "usually"}


def read(file: InputFile) -> None:
    languages: dict[str, list[Entry]] = {}
    words: Counter[str] = Counter()
    for number, line in file.content():
        try:
            record = decoded(line)
            if "word" not in record or "senses" not in record:
                file.leave_out("redirects and other pages")
                continue
            language = str(record.get("lang_code", ""))
            entries = languages.setdefault(language, [])
            words[language] += 1
            if file.may_want(language):
                entries += (found := list(_entries(record, file)))
                file.leave_out("words without synonyms, antonyms or broader terms", not found)
        except InputError as error:
            file.bad(number, error)
        except (AttributeError, KeyError, TypeError):  # A field of another type than the schema's.
            file.bad(number, "This isn't a word as kaikki.org writes it.")
    chosen = file.choose_language(languages)
    for language, entries in languages.items():
        if language in chosen:
            file.dictionary.entries += entries
        else:
            file.leave_out("words in other languages", words[language])


def _entries(record: dict[str, Any], file: InputFile) -> Iterator[Entry]:
    """Links stand in a sense, or beside the senses with the number or a summary of theirs."""
    senses = record["senses"]
    pos = part_of_speech(record.get("pos", "").replace("name", "noun").replace("unknown", ""))
    ranks = {str(sense.get("sense_index", rank)): rank for rank, sense in enumerate(senses, 1)}
    found: dict[tuple[int, str, Relation], list[dict[str, Any]]] = {}
    for rank, holder in (*enumerate(senses, 1), (0, record)):
        file.leave_out("links of other kinds", sum(len(holder.get(key, ())) for key in _OTHERS))
        for key, relation in _RELATIONS.items():
            for link in holder.get(key, ()):
                if not link.get("word", "").strip() or link["word"].startswith("Thesaurus:"):
                    continue
                at = rank or ranks.get(str(link.get("sense_index")), int(len(senses) == 1))
                summary = "" if at else link.get("sense", "")
                found.setdefault((at, summary, relation), []).append(link)
    for (rank, summary, relation), links in found.items():
        word, sense = spelling(record["word"]), senses[rank - 1] if rank else {}
        details = {link["word"]: Detail(spelling(link["word"]), _labels(link)) for link in links}
        own = Detail(word, _labels(sense), rank if rank and senses[1:] else None)
        yield make_entry(
            kind_of(relation),
            [word],
            details,
            relation,
            pos=pos,
            note=(sense.get("glosses") or [summary])[-1].strip() or None,
            details=tuple(d for d in (details | {word: own}).values() if d.labels or d.sense),
            cased=True,
        )


def _labels(holder: dict[str, Any]) -> tuple[str, ...]:
    return tuple(spelling(tag) for tag in holder.get("tags", ()) if tag not in _NO_USAGE)
