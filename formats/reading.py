"""Moved to `formats/input.py`."""

from nearword.formats.input import FENCE, codec, unpacked
from nearword.formats.input import InputFile as Reading

__all__ = ["FENCE", "Reading", "codec", "unpacked"]
