"""Learning: plain text into the store, a passage at a time."""

import io
import os
import zlib
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from hashlib import blake2b
from pathlib import Path
from typing import IO, Any

from nearword.engine.corpus.passages import passages
from nearword.formats.input import codec, unpacked
from nearword.models.errors import FormatError, InputError, listed
from nearword.models.files import Progress
from nearword.models.text_results import LearnedText, LearnReport
from nearword.store.editing import source_names, texts
from nearword.store.editing.texts import Held
from nearword.store.editing.transaction import Transaction
from nearword.store.queries import corpus_index
from nearword.store.repository import texts as stored
from nearword.store.sqlite.connection import Connection
from nearword.store.sqlite.savepoints import savepoint

_PIECE = 1 << 18  # Characters read at once, and so about the size of a passage.


def learn(
    transaction: Transaction,
    files: Iterable[Any],
    name: str | None,
    encoding: str | None,
    progress: Progress,
) -> LearnReport:
    """Learn each path or binary stream, all or none."""
    db, files = transaction.db, list(files)
    if not files or (name is not None and len(files) > 1):
        raise InputError("Give one file to learn under a source's name, or several without one.")
    if not (decoder := codec(encoding or "utf-8")):
        raise InputError(f"No encoding {encoding!r}. Try utf-8, cp1252 or utf-16.")
    transaction.flush()
    taken = source_names.names(db)
    if name is not None and source_names.checked_name(name) in taken and not texts.held(db, name):
        raise InputError(f'"{name}" is the name of a dictionary in this store. Choose another.')
    learned: list[LearnedText] = []
    unchanged: list[LearnedText] = []
    with savepoint(db):  # In a batch, a bad file takes only this call's work with it.
        for file in files:
            path = source_names.path_of(file)
            label = name or (source_names.file_name(path) if path else "text")
            places = source_names.places_of(db, path) if path else ()
            with closing(_pieces(file, label, decoder, progress)) as pieces:
                text = Held(_store(db, label, pieces), places[0] if places else None)
            own = name or next(filter(None, (stored.name_at(db, at) for at in places)), None)
            before = own and texts.held(db, own)
            twin = stored.name_of(db, text.text_id)
            if twin and not (before and before.text_id != text.text_id):
                unchanged.append(_described(db, own if own and before else twin, text))
                continue
            own = own or source_names.free_name(label, taken)
            taken.add(own)
            texts.put(transaction, own, text)
            learned.append(_described(db, own, text))
    if learned:
        transaction.record("learn", f"Learned {listed((t.source for t in learned), most=3)}")
        transaction.large = True
    return LearnReport(transaction.revision if learned else None, (*learned,), (*unchanged,))


def _described(db: Connection, name: str, text: Held) -> LearnedText:
    return LearnedText(name, *stored.size_of(db, text.text_id))


def _store(db: Connection, label: str, pieces: Iterable[str]) -> int:
    """The text's id: the one it had, if the same sentences were ever stored before."""
    id, digest, words, sentences = stored.first_unused_id(db), blake2b(digest_size=16), 0, 0
    with savepoint(db) as roll_back:
        for passage in passages(pieces):
            body = passage.encode()
            digest.update(body + b"\n")
            passage_id = stored.add_passage(db, id, zlib.compress(body, 1))
            words += corpus_index.add(db, passage_id, passage)
            sentences += passage.count("\n") + 1
            # These pages won't be read again, and would fill the whole cache.
            db.cache_flush()
            db.release_memory()
        if not words:
            raise FormatError(f"{label} has no words to learn.")
        if known := stored.with_digest(db, digest.digest()):
            roll_back()
        else:
            stored.add(db, id, digest.digest(), words, sentences)
    return known or id


def _pieces(file: Any, label: str, encoding: str, progress: Progress) -> Generator[str, None, None]:
    hint = "Save it as plain text, or name its encoding with --encoding, such as cp1252."
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(unpacked(_opened(file, stack), label))
            size = stream.seek(0, os.SEEK_END)
            stream.seek(0)
            text = io.TextIOWrapper(stream, encoding)
            stack.callback(text.detach)  # Or the wrapper would close the caller's stream.
            while piece := text.read(_PIECE):
                if "\0" in piece:
                    raise UnicodeError
                yield piece
                progress(f"Learning {label}", stream.tell(), size)
    except UnicodeError:
        raise FormatError(f"{label} isn't {encoding} text. {hint}") from None
    except OSError as error:
        raise FormatError(f"Can't read {file}: {error.strerror}.") from None


def _opened(file: Any, stack: ExitStack) -> IO[bytes]:
    if isinstance(file, str | os.PathLike):
        return stack.enter_context(Path(file).open("rb"))
    if isinstance(file, io.TextIOBase) or not hasattr(file, "read"):
        raise InputError(f"`learn` takes paths and binary streams, not {type(file).__name__}.")
    return file  # type: ignore[no-any-return]
