"""Uploads and downloads. A request carries the file's bytes, and never names a path."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any, Literal
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from nearword.interfaces.http.edits import PREVIEWED
from nearword.interfaces.http.parameters import Parameters, chunks, parameters_of
from nearword.interfaces.http.results import answer, encoded, extended
from nearword.interfaces.http.routes import Api, departure
from nearword.models import limits
from nearword.models.errors import ConflictError, FormatError, InputError
from nearword.models.files import ImportReport
from nearword.models.history import Diff, Encounter
from nearword.store.queries.file_formats import EXPORTED
from nearword.store.store import Store

_BYTES = "application/octet-stream"
_BINARY = {_BYTES: {"schema": {"type": "string", "format": "binary"}}}
_FILE_NAME = re.compile(r"[^/\\\x00-\x1f]{1,255}")


@dataclass(frozen=True, slots=True, kw_only=True)
class PreviewedImport(ImportReport):
    diff: Diff
    overruled: tuple[Encounter, ...]
    corrections: tuple[Encounter, ...]
    changes: bool


class _Download(StreamingResponse):
    media_type = _BYTES


def add_files(api: Api) -> None:
    async def upload(request: Request, arguments: dict[str, Any]) -> Response:
        """Import the file that is the body. `name` hints at its format, and names a new source.

        To update a source, give `source`. A dry run adds the diff, and where the file meets
        corrections.
        """
        author = api.callers.require(request, "editor").name
        if not _FILE_NAME.fullmatch(name := arguments.pop("name")):
            raise InputError(f"name is the file's own name, without a folder, not {name!r}.")
        with TemporaryDirectory() as folder, Path(folder, "upload").open("w+b") as file:
            async for chunk in chunks(request, _BYTES, limits.FILE_BYTES):
                file.write(chunk)
            file.seek(0)
            file.raw.name = name  # type: ignore[attr-defined]
            bring = partial(_imported, api.store, file, author=author, **arguments)
            return answer(await api.workers.write(bring, departure(request), trial=False))

    async def download(request: Request, arguments: dict[str, Any]) -> Response:
        """The dictionary as a file, or as a zip archive if the format has several.

        The header `Nearword-Left-Out` counts what the format can't hold, as JSON.
        """
        api.callers.require(request, "reader")
        write = partial(_exported, api.store, **arguments)
        return await api.workers.export(write, departure(request))

    options = parameters_of(Store.import_file)
    taken: Parameters = {"name": (str, ...), "dry_run": (bool, False)}
    taken |= {name: options[name] for name in options if name not in ("path", "progress", "author")}
    api.add(
        "POST",
        "import_file",
        taken,
        upload,
        result=ImportReport | PreviewedImport,
        subject="Files",
        as_body=False,
        openapi_extra={"requestBody": {"required": True, "content": _BINARY}},
    )
    api.add(
        "GET",
        "export_file",
        {"format": (Literal[tuple(EXPORTED)], ...), "language": (str | None, None)},
        download,
        result=None,
        subject="Files",
        response_class=Response,
        responses={200: {"content": _BINARY}},
    )


def _imported(
    store: Store,
    file: Any,
    source: str | None = None,
    dry_run: bool = False,
    **options: Any,
) -> bytes:
    if source is None and any(known.name == file.name for known in store.sources()):
        raise ConflictError(
            f'There is a source "{file.name}". If this file is a newer version of it, give that '
            "name as the source; if not, give a new one."
        )
    options["source"] = file.name if source is None else source
    if not dry_run:
        return encoded(store.import_file(file, **options))
    preview = store.preview_import(file, limit=PREVIEWED, **options)
    more = {name: getattr(preview, name) for name in PreviewedImport.__annotations__}
    return encoded(extended(preview.report, PreviewedImport, **more))


def _exported(store: Store, format: str, language: str | None = None) -> Response:
    with ExitStack() as on_failure, TemporaryDirectory() as folder:
        file = on_failure.enter_context(TemporaryFile())
        name = store.path.stem + EXPORTED[format].suffix
        try:
            report = store.export_file(Path(folder, name), format, language=language)
        except FormatError as error:
            raise FormatError(str(error).replace(str(Path(folder, name)), name)) from error
        if len(report.paths) == 1:
            with Path(report.paths[0]).open("rb") as written:
                shutil.copyfileobj(written, file)
        else:
            name = f"{store.path.stem}.zip"
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                for path in map(Path, report.paths):
                    archive.write(path, path.name)
        headers = {
            "Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"
            if quote(name) != name
            else f'attachment; filename="{name}"',
            "Content-Length": str(file.tell()),
            "Nearword-Left-Out": json.dumps(report.left_out),
        }
        on_failure.pop_all()
    return _Download(_contents(file), headers=headers)


def _contents(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 1 << 20), b"")
