"""The methods by which people keep a dictionary together: requests, and the server's tokens."""

from collections.abc import Callable, Iterable
from typing import Literal, Unpack

from nearword.models.authors import Signature, author_or_default
from nearword.models.errors import InputError
from nearword.models.history import Diff
from nearword.models.remarks import distinct_terms
from nearword.models.results import Change
from nearword.models.team import Activity, Call, Request, Role, Token
from nearword.store.api.base import Methods
from nearword.store.api.operations import OPERATIONS, edit, noted, query
from nearword.store.editing import diffs, requests, tokens
from nearword.store.repository.requests import progress


class Requests(Methods):
    def request(self, edit: Callable[[], object], **signature: Unpack[Signature]) -> Request:
        """Ask for the edits that a function makes. Nothing changes until an editor accepts them.

        While the function runs, its edits are only noted, so its queries don't see them. They are
        then tried, and raise what they would raise if they were made. `InputError` if they would
        change nothing, or if the function imports or learns.

        >>> asked = store.request(lambda: store.add_synonym("big", "vast"), author="Ada")
        >>> asked.id, asked.state
        (1, 'open')
        """
        with self._changing(True, **signature) as (transaction, batch):
            with noted(self) as calls:
                edit()
            if requests.has_changed(transaction) or any(call.name == "accept" for call in calls):
                raise InputError("Only edits can be requested: no import, learning or acceptance.")
            self._replay(calls)
            for call in calls:  # The author and the reason are the request's.
                for name in Signature.__optional_keys__:
                    call.arguments.pop(name, None)
                if call.name == "undo":  # By the time it is accepted, the latest may be another.
                    call.arguments["revision"] = transaction.undoes
        if not batch.change.summary:
            raise InputError("There is nothing to ask for: this would change nothing.")
        author, reason = author_or_default(transaction.author), transaction.reason
        with self._database.writing() as writing:
            return requests.add(writing.db, calls, batch.change.summary, author, reason)

    @query
    def requests(
        self,
        state: Literal["open", "accepted", "rejected", "all"] = "open",
        author: str | None = None,
        limit: int | None = None,
    ) -> list[Request]:
        """The requests that wait, oldest first; or those in another state, latest first.

        >>> [request.summary for request in store.requests()]
        ['Added the synonyms big and vast']
        """
        with self._database.reading() as lexicon:
            return requests.listed(lexicon.db, state, author, limit)

    def request_diff(self, id: int, limit: int | None = None) -> Diff:
        """What accepting an open request would change now, with at most `limit` in each list.

        If later edits stand in its way, this raises the error that `accept` would.

        >>> store.request_diff(1).added
        (Pair(a='big', b='vast', relation='synonym', one_way=False),)
        """
        with self._changing(dry_run=True) as (transaction, _):
            self.accept(id)
            return diffs.diff(transaction.lexicon, transaction.revision - 1, None, limit)

    @edit
    def accept(self, id: int, **signature: Unpack[Signature]) -> Change:
        """Make a request's edits, as one revision of its author's. `author` names the editor.

        If they can no longer be made, their error is raised and the request stays open.
        `ConflictError` if it has already been decided.

        >>> store.accept(1).summary
        'Added the synonyms big and vast'
        """
        with self._changing(**signature) as (transaction, batch):
            request = requests.still_open(transaction.db, id)
            reviewer = requests.take_over(transaction, request)
            with transaction.step():
                self._replay(request.edits)
                requests.accept(transaction, request, reviewer)
        return batch.change

    def reject(self, id: int, reason: str, *, author: str | None = None) -> Request:
        """Turn a request down, with a reason for its author to read. `author` names the editor.

        `ConflictError` if it has already been decided.

        >>> store.reject(2, "Only in slang").reply
        'Only in slang'
        """
        with self._database.writing() as transaction:
            return requests.reject(transaction.db, id, reason, author_or_default(author))

    @edit
    def reject_proposal(self, a: str, b: str, **signature: Unpack[Signature]) -> Change:
        """Keep `propose` from offering this pair again. Adding the pair is still allowed.

        It is a revision, so `undo` takes it back. Neither word has to be a term yet, since
        `propose_from` offers new ones.

        >>> store.reject_proposal("big", "adult", reason="Not of size").summary
        'Rejected the proposal of big and adult'
        """
        texts = distinct_terms((a, b))
        with self._changing(**signature) as (transaction, batch):
            requests.reject_proposal(transaction, texts)
        return batch.change

    @query
    def state(self) -> Activity:
        """The latest revision, how many requests wait, and the last one's id. Cheap to poll."""
        with self._database.reading() as lexicon:
            return Activity(lexicon.revision(), *progress(lexicon.db))

    def _replay(self, calls: Iterable[Call]) -> None:
        for call in calls:
            if not ((operation := OPERATIONS.get(call.name)) and operation.edits):
                raise InputError(f"This version of Nearword has no edit {call.name!r}.")
            operation.method(self, **call.arguments)


class Tokens(Methods):
    def add_token(self, name: str, role: Role) -> str:
        """Let someone use `nearword serve` as a reader, a requester or an editor.

        Returns their secret, which the store doesn't keep. `name` is the author of their edits.
        `ConflictError` if it already has a token.

        >>> secret = store.add_token("Ada", "requester")
        """
        with self._database.writing() as transaction:
            return tokens.add(transaction.db, name, role)

    def revoke_token(self, name: str) -> None:
        """End a token, on running servers too. `NotFoundError` if there is none of this name."""
        with self._database.writing() as transaction:
            tokens.revoke(transaction.db, name)

    def tokens(self) -> list[Token]:
        """The name, role and time of each token, by name."""
        with self._database.reading() as lexicon:
            return tokens.tokens(lexicon.db)

    def find_token(self, secret: str) -> Token | None:
        """Whose secret this is, or None.

        >>> store.find_token(secret).name
        'Ada'
        """
        with self._database.reading() as lexicon:
            return tokens.find(lexicon.db, secret)
