"""Term vectors in word2vec's text and binary forms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nearword.formats.output import Output
from nearword.formats.table import suffix
from nearword.models.files import ExportReport

_STEPS = 100_000  # Five decimals move a cosine by less than 0.00002.
_VALUES_AT_ONCE = 1 << 16  # So that each step's arrays stay in the processor's cache.


def write(
    terms: Sequence[str], blocks: Iterable[NDArray[Any]], dimensions: int, output: Output
) -> ExportReport:
    keys = _keys(terms)
    rows = _binary if suffix(output.path.name) == ".bin" else _text
    vectors = (row for block in _unit(blocks, dimensions) for row in rows(block))
    with output.open() as file:
        file.write(b"%d %d\n" % (len(keys), dimensions))
        for key, vector in zip(keys, vectors, strict=True):
            file.write(b"%s%s\n" % (key.encode(), vector))
    renamed = sum(key != term.replace(" ", "_") for key, term in zip(keys, terms, strict=True))
    lost = Counter({"keys of phrases whose underscored form was taken (they end in ~2)": renamed})
    return output.report(len(keys), lost)


def _keys(terms: Sequence[str]) -> list[str]:
    """A key can't hold a space. `ice cream` is `ice_cream~2` only if `ice_cream` is a term too."""
    taken = {term for term in terms if " " not in term}
    keys = []
    for term in terms:
        key = term.replace(" ", "_")
        if key != term and key in taken:
            key = next(free for n in count(2) if (free := f"{key}~{n}") not in taken)
        taken.add(key)
        keys.append(key)
    return keys


def _unit(blocks: Iterable[NDArray[Any]], dimensions: int) -> Iterator[NDArray[np.float32]]:
    size = max(1, _VALUES_AT_ONCE // dimensions)
    for block in blocks:
        for start in range(0, len(block), size):
            rows = block[start : start + size].astype(np.float32)
            norms = np.sqrt(np.einsum("ij,ij->i", rows, rows))
            rows /= np.where(norms, norms, 1)[:, None]
            yield rows


def _binary(rows: NDArray[np.float32]) -> Iterator[bytes]:
    return (b" " + row.tobytes() for row in rows.astype("<f4", copy=False))


def _text(rows: NDArray[np.float32]) -> Iterator[bytes]:
    places = (rows * _STEPS + (_STEPS + 0.5)).astype(np.intp)
    return (row.tobytes() for row in _numerals().take(places, mode="clip"))


@cache
def _numerals() -> NDArray[np.uint64]:
    """Each step from -1 to 1 as a space and seven characters, so that printing is a look-up."""
    numerals = (f"{step / _STEPS:.5f}".replace("-0.", "-.") for step in range(-_STEPS, _STEPS + 1))
    return np.frombuffer("".join(f" {text[:7]}" for text in numerals).encode(), np.uint64)
