"""Keys reduced to plain letters, and plain letters reduced to sounds.

Both functions take many keys at once, one to a line, which is far quicker than a call for each.
Stores keep their results, so a change here needs a migration that rebuilds the spelling index.
"""

import re
from functools import lru_cache

_FOREIGN = re.compile(r"[^\x00-\x7f]+")
_NOT_SOUNDED = bytes(set(range(128)) - set(b"\nabcdefghijklmnopqrstuvwxyz0123456789"))

# In order. Capitals are sounds with no letter of their own: S in `ship`, T in `thin`.
_SPELLINGS = [
    tuple(rule.replace(b"|", b"\n").split(b">"))
    for rule in b"""
    y>i |kn>|n |gn>|n |pn>|n |ps>|s wr>r mb|>m| ph>f |gh>|g gh> tch>S sch>sk chr>kr ch>S sh>S th>T
    tio>So tia>Sa sio>So cio>So cia>Sa ce>se ci>si dg>j ge>je gi>ji qu>k x>ks |h>|H |w>|W
    |a>|A |e>|A |i>|A |o>|A |u>|A
    """.split()
]
_ALIKE = bytes.maketrans(b"cqz", b"kks")
_REPEAT = re.compile(rb"(.)(?=\1)")


def plain(keys: str) -> bytes:
    """The keys in lower-case ASCII: `pêche` is `peche`, and `дом` is `dom`."""
    return (keys if keys.isascii() else _FOREIGN.sub(lambda m: _roman(m[0]), keys)).encode()


def sound(letters: bytes) -> bytes:
    """The consonants that are heard in `plain` letters: `physics` and `fizix` are both `fsks`.

    The rules are those that English shares, by and large, with its neighbours. Where a language
    reads a letter otherwise, the word and its misspelling are at least misread alike.
    """
    lines = b"\n%b\n" % letters.translate(None, _NOT_SOUNDED)
    for written, heard in _SPELLINGS:
        lines = lines.replace(written, heard)
    return _REPEAT.sub(b"", lines[1:-1].translate(_ALIKE)).translate(None, b"aeiouhw")


@lru_cache(4096)
def _roman(letters: str) -> str:
    from anyascii import anyascii

    return anyascii(letters).lower().replace("\n", " ")
