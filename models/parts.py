"""A term's `parts`: one byte with its parts of speech, and whether its senses are offensive."""

from functools import lru_cache

from nearword.models.entries import PARTS_OF_SPEECH

_POS_BITS: dict[str, int] = {name: 1 << bit for bit, name in enumerate(PARTS_OF_SPEECH)}
_OTHER_POS = 1 << len(PARTS_OF_SPEECH)
ANY_POS = 2 * _OTHER_POS - 1
SOME_SENSES_OFFEND, ALL_SENSES_OFFEND = 2 * _OTHER_POS, 4 * _OTHER_POS


@lru_cache(1024)
def pos_bits(pos: str | None) -> int:
    """A bit for each part of speech named. An entry that names none passes every filter."""
    if pos is None:
        return ANY_POS
    return sum({_POS_BITS.get(name, _OTHER_POS) for name in pos.split(",")})
