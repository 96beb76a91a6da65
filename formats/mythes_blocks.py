"""MyThes: sorting lines into the blocks of the `.dat` file, and indexing those."""

from collections.abc import Collection, Iterator
from itertools import chain, compress, count
from operator import ne

import numpy as np
from numpy.typing import NDArray

from nearword.models.terms import keys_of

_LINE_BYTES = 16_000  # libmythes reads a line into a buffer of 16,384 bytes.

Ints = NDArray[np.int64]
Texts = NDArray[np.object_]


def files(
    leading: Collection[str], headwords: list[str], ranks: list[int], texts: list[str]
) -> tuple[bytes, bytes, int]:
    """The `.dat` and the `.idx` of some lines, and the number of blocks.

    Each line has a headword, a rank among that one's lines, and a text, which is empty if it only
    declares the headword. The `leading` headwords keep their order, and the others are sorted.
    """
    names, blocks = _blocks(leading, headwords)
    blocks, lines = _in_order(blocks, np.array(ranks, np.int64), np.array(texts, object))
    sizes = np.bincount(blocks, minlength=len(names))
    firsts = sizes.cumsum() - sizes
    headings = [f"{name}|{size}" for name, size in zip(names, sizes.tolist(), strict=True)]
    lines = np.insert(lines, firsts, np.array(headings, object))
    data = "\n".join(["UTF-8", *lines.tolist(), ""]).encode()
    starts = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
    return data, _index(names, starts[firsts + np.arange(len(names))].tolist()), len(names)


def _blocks(leading: Collection[str], headwords: list[str]) -> tuple[list[str], Ints]:
    """The distinct headwords in the file's order, and the place of each line's among them."""
    numbers = dict(zip(leading, count()))
    of_lines = np.fromiter(map(numbers.setdefault, headwords, count(len(leading))), np.int64)
    names = [*leading, *headwords]  # By number.
    used = np.flatnonzero(np.bincount(of_lines))
    kept = int(used.searchsorted(len(leading)))
    order = [*used[:kept].tolist(), *sorted(used[kept:].tolist(), key=names.__getitem__)]
    places = np.zeros(len(names), np.int64)
    places[order] = np.arange(len(order))
    return list(map(names.__getitem__, order)), places[of_lines]


def _in_order(blocks: Ints, ranks: Ints, texts: Texts) -> tuple[Ints, Texts]:
    """The lines as the file has them, each with its block: none empty, repeated or too long."""
    lengths = np.fromiter(map(len, texts), np.int64)
    wanted = lengths > 0
    wanted[_repeats(np.stack((lengths, ranks, blocks)), texts)] = False
    order = np.lexsort((ranks, blocks))
    order = order[wanted[order]]
    blocks, texts = blocks[order], texts[order]
    long = np.flatnonzero(4 * lengths[order] > _LINE_BYTES)
    parts = [list(_short(text)) for text in texts[long]]
    counts = np.ones(len(order), np.int64)
    counts[long] = list(map(len, parts))
    blocks, texts = blocks.repeat(counts), texts.repeat(counts)
    for end, each in zip(counts.cumsum()[long], parts, strict=True):
        texts[end - len(each) : end] = each
    return blocks, texts


def _repeats(numbers: Ints, texts: Texts) -> list[int]:
    """The places whose column of `numbers` and whose text both equal those of an earlier one."""
    order = np.lexsort(numbers)
    ties = np.flatnonzero(~np.diff(numbers[:, order]).any(axis=0))
    tied = np.unique(order[np.concatenate((ties, ties + 1))])
    lines = zip(*numbers[:, tied].tolist(), texts[tied], strict=True)
    first: dict[tuple[object, ...], int] = {}
    places = zip(tied.tolist(), lines, strict=True)
    return [at for at, line in places if first.setdefault(line, at) != at]


def _short(line: str) -> Iterator[str] | tuple[str]:
    """The line, in several parts if it is too long for libmythes."""
    if len(line.encode()) <= _LINE_BYTES or line.count("|") < 3:
        return (line,)
    field, *items = line.split("|")
    halves = (items[: len(items) // 2], items[len(items) // 2 :])
    return chain.from_iterable(_short("|".join([field, *half])) for half in halves)


def _index(headwords: list[str], offsets: list[int]) -> bytes:
    # LibreOffice looks for lower case, with the apostrophe as typed.
    aliases: dict[str, int] = {}
    keys = keys_of(headwords)
    for at in compress(count(), map(ne, keys, headwords)):
        aliases.setdefault(headwords[at].lower(), offsets[at])
        aliases.setdefault(keys[at], offsets[at])
    added = list(aliases.keys() - headwords) if aliases else []
    names, offsets = headwords + added, offsets + [aliases[name] for name in added]
    order = sorted(range(len(names)), key=names.__getitem__)  # As their UTF-8 bytes sort.
    lines = [f"{names[at]}|{offsets[at]}" for at in order]
    return "\n".join(["UTF-8", str(len(lines)), *lines, ""]).encode()
