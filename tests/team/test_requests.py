"""Edits that wait for an editor."""

from io import BytesIO

import pytest
from contents import vectors

from nearword import ConflictError, InputError, NotFoundError, Pair, UnknownTermError

EDITS = {
    "add_synonym": ("big", "vast"),
    "add_clique": (["tiny", "small", "wee"],),
    "add_related": ("adult", "person", "broader"),
    "add_antonym": ("huge", "little"),
    "add_rule": (["lg"], ["large"]),
    "remove_synonym": ("big", "huge"),
    "remove_clique": (["big", "large", "huge"],),
    "remove_antonym": ("big", "small"),
    "remove_link": ("grown", "adult"),
    "remove_term": ("big",),
    "rename_term": ("grown", "grown-up"),
    "merge_terms": ("huge", "large"),
    "remove_entry": (1,),
    "undo": (2,),
}


@pytest.mark.parametrize("name", EDITS)
def test_a_request_changes_nothing_until_it_is_accepted_and_then_what_its_diff_said(example, name):
    before = vectors(example)

    request = example.request(lambda: getattr(example, name)(*EDITS[name]), author="Ada")
    diff = example.request_diff(request.id)

    assert vectors(example) == before and example.requests() == [request]
    change = example.accept(request.id, author="Eve")
    made = example.diff(change.revision - 1)
    assert diff.added + diff.removed and (diff.added, diff.removed) == (made.added, made.removed)
    assert change.summary == request.summary
    (closed,) = example.requests("accepted")
    assert (closed.reviewer, closed.revision, example.requests()) == ("Eve", change.revision, [])
    assert example.history(1)[0].author == "Ada"


def test_a_request_may_hold_several_edits_with_their_options(example):
    def edit():
        example.remove_antonym("big", "small")
        example.add_clique(iter(["big", "small"]), labels={"ironic"}, reason="For fun")

    example.accept(example.request(edit).id)

    assert example.entries("small")[-1].labels == ("ironic",)
    assert example.history(1)[0].reason == "For fun"


def test_what_cannot_be_done_cannot_be_asked_for(example):
    with pytest.raises(UnknownTermError):
        example.request(lambda: example.remove_term("hgue"))
    with pytest.raises(InputError, match="change nothing"):
        example.request(lambda: example.add_synonym("big", "large"))
    with pytest.raises(InputError, match="Only edits"):
        example.request(lambda: example.import_file(BytesIO(b"x, y"), "solr"))

    assert (example.requests("all"), "x" in example) == ([], False)


def test_asking_twice_makes_one_request(example):
    first, second = (example.request(lambda: example.remove_term("huge")) for _ in range(2))

    assert first == second


def test_a_requested_undo_keeps_to_the_edit_that_was_meant(example):
    example.add_synonym("a", "b", author="Ada")
    request = example.request(example.undo, author="Ada")
    example.add_synonym("c", "d", author="Ada")

    example.accept(request.id)

    assert "a" not in example and "c" in example


def test_a_request_that_later_edits_contradict_stays_open_and_changes_nothing(example):
    def edit():
        example.add_synonym("wee", "little")
        example.add_synonym("huge", "vast")

    request = example.request(edit)
    example.add_antonym("huge", "vast")

    for review in example.request_diff, example.accept:
        with pytest.raises(ConflictError, match="antonyms"):
            review(request.id)
    assert (example.requests(), "wee" in example) == ([request], False)


def test_a_request_is_decided_once_and_a_rejection_has_a_reason(example):
    id = example.request(lambda: example.remove_term("huge"), author="Ada").id

    with pytest.raises(InputError, match="Ada will see it"):
        example.reject(id, " ")
    example.reject(id, "It is in use", author="Eve")

    assert example.requests("rejected", "Ada")[0].reply == "It is in use"
    with pytest.raises(ConflictError, match="Eve has already rejected"):
        example.accept(id)
    with pytest.raises(NotFoundError, match="No request 2"):
        example.accept(2)


def test_a_rejected_proposal_is_not_made_again_until_that_is_undone(store):
    store.add_clique(["big", "large", "huge"])
    store.add_clique(["great", "large", "huge"])

    def proposed():
        found = store.propose() + store.propose("great")
        return {frozenset((each.term, each.synonym)) for each in found}

    assert proposed() == {frozenset(("big", "great"))}

    store.reject_proposal("Great", "big", reason="Not of size")
    assert not proposed()
    store.rename_term("big", "bigg")
    assert not proposed()

    store.undo(3)
    assert proposed() == {frozenset(("bigg", "great"))}


def test_requests_are_made_and_reviewed_on_the_command_line(example, nearword):
    def run(*arguments):
        return nearword("--db", example.path, *arguments).stdout

    assert "Request 1" in run("add", "big", "vast", "--request", "--author", "Ada")
    example.request(lambda: example.remove_term("huge"))

    assert "Ada" in run("requests")
    assert "+ synonym     big <-> vast" in run("requests", "1")
    assert "+ synonym     big <-> vast" in run("accept", "1")
    run("reject", "2", "--reason", "In use")
    assert example.diff(5).added == (Pair("big", "vast", "synonym"),)
    assert [request.state for request in example.requests("all")] == ["rejected", "accepted"]
