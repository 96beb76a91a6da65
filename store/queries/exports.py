"""Handing the store's content to a file format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nearword import formats
from nearword.formats.reader import checked_language
from nearword.formats.writer import write_records
from nearword.models.errors import InputError
from nearword.models.files import Dictionary, ExportReport
from nearword.store.queries import content
from nearword.store.queries.lexicon import Lexicon
from nearword.store.repository import exports, layouts, terms
from nearword.store.sqlite import vectors

_BLOCK = 256  # Vectors.


def export(
    lexicon: Lexicon, path: Path, format: str | None, language: str | None, force: bool
) -> ExportReport:
    if str(path) == "-":
        raise InputError("An export replaces a file in one step, so it needs a file's name, not -.")
    db, format = lexicon.db, formats.export_format(path, format)
    if re.fullmatch(f"{re.escape(str(db.path))}(-wal|-shm|-journal)?", str(path.resolve())):
        raise InputError(f"{path} is the store itself. Name another file.")
    if format == "word2vec":
        rows = terms.commonest_first(db)
        ids, texts = np.array([id for id, _ in rows], np.int64), [term for _, term in rows]
        blocks: Iterator[NDArray[np.int8]] = (
            vectors.read(db, ids[start : start + _BLOCK]) for start in range(0, len(ids), _BLOCK)
        )
        return formats.write_vectors(
            texts, blocks, lexicon.settings.dimensions, path, force=force, like=db.path
        )
    language = checked_language(language) if language else lexicon.language()
    if format == "jsonl":
        entries, suppressions = content.entries_and_corrections(lexicon)
        settings = replace(lexicon.settings, language=language)
        whole = Dictionary(entries, language, suppressions=suppressions, settings=settings)
        whole.weighting = lexicon.weighting()
        return formats.write(whole, path, format, force=force, like=db.path)
    about = Dictionary(language=language, layouts=layouts.by_source(db))
    records = content.standing_records(lexicon)
    report = write_records(records, about, path, format, force=force, like=db.path)
    unread = {f"{kind} entries": n for kind, n in exports.count_others(db).items() if n}
    return replace(report, left_out=report.left_out | unread)
