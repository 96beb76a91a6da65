"""An endpoint for each edit of the store, and those by which an editor decides on requests."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Literal, get_type_hints

from fastapi import Request, Response
from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from nearword.interfaces.http.callers import Caller
from nearword.interfaces.http.errors import causes
from nearword.interfaces.http.parameters import Form, Parameters, parameters_of
from nearword.interfaces.http.results import answer, encoded, extended
from nearword.interfaces.http.routes import Api, departure, subject_of
from nearword.models import team
from nearword.models.authors import Signature
from nearword.models.errors import InputError
from nearword.models.history import Diff
from nearword.models.results import Change
from nearword.models.stopping import check_stop
from nearword.store.api.operations import OPERATIONS
from nearword.store.store import Store

PREVIEWED = 1_000  # The most pairs and terms in each list of a dry run's diff.

_OPTIONS: Parameters = {
    "reason": (str | None, None),
    "dry_run": (bool, False),
    "request": (bool, False),
    "author": (str | None, None),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class DryRun(Change):
    diff: Diff


def add_edits(api: Api) -> None:
    edits = {name: each.method for name, each in OPERATIONS.items() if each.edits}
    for name, method in edits.items():
        _add_edit(api, name, method, parameters_of(method))
    del edits["accept"], edits["undo"]  # Each is a revision of its own.
    _add_edit(api, "batch", _batch_of(edits), {"edits": (list[_step(tuple(edits))], ...)})  # type: ignore[misc]
    _add_decision(api, "GET", Store.request_diff)
    _add_decision(api, "POST", Store.reject)


def _step(names: tuple[str, ...]) -> type[BaseModel]:
    fields: dict[str, Any] = {"name": Literal[names], "arguments": dict[str, Any]}
    return create_model("Step", __config__=ConfigDict(extra="forbid"), **fields)


def _batch_of(methods: dict[str, Callable[..., Change]]) -> Callable[..., None]:
    @cache
    def form(name: str) -> Form:
        parameters = parameters_of(methods[name]).items()
        return Form(name, {n: each for n, each in parameters if n not in _OPTIONS}, as_body=True)

    def batch(store: Store, edits: list[Any]) -> None:
        """Several edits, each a `name` and its `arguments`, as one revision or one request."""
        for step in edits:
            check_stop()
            try:
                arguments = form(step.name).parsed(encoded(step.arguments))
            except ValidationError as error:
                raise InputError(f"{step.name}: {causes(error.errors())}") from None
            methods[step.name](store, **arguments)

    return batch


def _add_edit(api: Api, name: str, method: Callable[..., object], parameters: Parameters) -> None:
    async def respond(http: Request, arguments: dict[str, Any]) -> Response:
        reason, dry_run, request, signed = (arguments.pop(option, None) for option in _OPTIONS)
        trying = (dry_run or request) and name != "accept"
        caller = api.callers.require(http, "requester" if trying else "editor")
        edit, store = partial(method, api.store, **arguments), api.store
        signature = Signature(author=_author(caller, signed), reason=reason)

        def perform() -> bytes:
            if request and not dry_run:
                return encoded(store.request(edit, **signature))
            with store.batch(dry_run=bool(dry_run), **signature) as batch:
                edit()
                diff = (
                    store.diff(store.state().revision, limit=PREVIEWED, megabytes=None)
                    if dry_run
                    else None
                )
            return encoded(extended(batch.change, DryRun, diff=diff) if diff else batch.change)

        trial = caller.role != "editor"
        return answer(await api.workers.write(perform, departure(http), trial=trial))

    result = Change | DryRun | team.Request
    api.add(
        "POST", name, parameters | _OPTIONS, respond, result=result, subject="Edits", about=method
    )


def _add_decision(api: Api, verb: str, method: Callable[..., Any]) -> None:
    parameters = parameters_of(method)
    signed = parameters.pop("author", None)

    async def respond(request: Request, arguments: dict[str, Any]) -> Response:
        caller = api.callers.require(request, "editor")
        decide = partial(
            method, api.store, **arguments, **{"author": caller.name} if signed else {}
        )
        return answer(encoded(await api.workers.write(decide, departure(request), trial=False)))

    result = get_type_hints(method)["return"]
    subject = subject_of(method)
    api.add(
        verb, method.__name__, parameters, respond, result=result, subject=subject, about=method
    )


def _author(caller: Caller, signed: str | None) -> str:
    """A guest may sign with any name, so it is marked."""
    if caller.name is None:
        return f"{signed} ({team.GUEST})" if signed and signed.strip() else team.GUEST
    if signed not in (None, caller.name):
        raise InputError(f'The token gives the author, "{caller.name}".')
    return caller.name
