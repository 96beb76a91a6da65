"""Tokens, roles and guests, on a server that is open to the public."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from local_server import served

from nearword import Store
from nearword.interfaces.http.policy import GUEST_READS, GUEST_REQUESTS

PAIR = {"a": "big", "b": "hefty"}


@pytest.fixture(scope="module")
def shared(blank, tmp_path_factory):
    with Store.open(shutil.copy(blank, tmp_path_factory.mktemp("shared") / "shared.db")) as store:
        store.add_clique(["big", "large", "huge"])
        yield store


@pytest.fixture(scope="module")
def public(shared):
    with served(shared.path, "--public", "--proxy", "127.0.0.1", "--author", "Keeper") as url:
        yield url


@pytest.fixture(scope="module")
def people(shared, public, connect):
    roles = {"Rey": "reader", "Ada": "requester", "Eve": "editor"}
    return {name: connect(public, shared.add_token(name, role)) for name, role in roles.items()}


@pytest.fixture
def guest(public, connect, request):
    """Each test's guest comes through the proxy from an address of its own."""
    client = connect(public, None)
    client.headers["X-Forwarded-For"] = f"192.0.2.{request.node.location[1] % 250}"
    return client


def test_each_caller_is_told_who_they_are(people, guest, public, connect):
    told = (c.get("server").json() for c in (*people.values(), guest, connect(public)))

    assert [(each["author"], each["role"]) for each in told] == [
        ("Rey", "reader"),
        ("Ada", "requester"),
        ("Eve", "editor"),
        (None, "requester"),
        ("Keeper", "editor"),
    ]


def test_only_an_editor_changes_anything(shared, people, guest):
    id = shared.request(lambda: shared.add_synonym("big", "bulky"), author="Bo").id
    before = shared.state()
    upload = {"content": b"a, b", "headers": {"Content-Type": "application/octet-stream"}}

    for client in (people["Rey"], people["Ada"], guest):
        answers = (
            client.post("add_synonym", json=PAIR),
            client.post("batch", json={"edits": [{"name": "add_synonym", "arguments": PAIR}]}),
            client.post("undo", json={"revision": 1}),
            client.post("accept", json={"id": id}),
            client.post("accept", json={"id": id, "request": True}),
            client.post("reject", json={"id": id, "reason": "No"}),
            client.post("import_file?name=a.txt", **upload),
        )
        assert {answer.status_code for answer in answers} == {403}
        assert client.get("neighbors", params={"term": "big"}).status_code == 200
    assert people["Rey"].post("add_synonym", json=PAIR | {"request": True}).status_code == 403
    assert shared.state() == before


def test_a_request_is_seen_as_a_diff_and_accepted_under_its_authors_name(shared, people):
    asked = people["Ada"].post("add_synonym", json=PAIR | {"request": True, "reason": "Common"})
    id = asked.json()["id"]
    assert "hefty" not in shared

    diff = people["Eve"].get("request_diff", params={"id": id}).json()
    people["Eve"].post("accept", json={"id": id}).raise_for_status()

    assert diff["added"] == [PAIR | {"relation": "synonym", "one_way": False}]
    latest = shared.history(1)[0]
    assert (latest.author, latest.reason, latest.accepted_by) == ("Ada", "Common", "Eve")


def test_a_guest_can_sign_but_not_pass_for_another(shared, people, guest):
    asked = guest.post(
        "remove_term", json={"term": "huge", "request": True, "author": "Eve"}
    ).json()
    posing = people["Ada"].post(
        "remove_term", json={"term": "huge", "request": True, "author": "Eve"}
    )

    rejected = people["Eve"].post("reject", json={"id": asked["id"], "reason": "In use"}).json()

    assert (asked["author"], posing.status_code) == ("Eve (guest)", 400)
    assert (rejected["state"], rejected["reviewer"], rejected["reply"]) == (
        "rejected",
        "Eve",
        "In use",
    )


def test_a_bare_undo_takes_back_the_callers_own_edit(shared, people, public, connect):
    people["Eve"].post("add_synonym", json={"a": "sofa", "b": "couch"})
    connect(public).post("add_synonym", json={"a": "pail", "b": "bucket"})

    people["Eve"].post("undo", json={}).raise_for_status()

    assert "sofa" not in shared and "pail" in shared


def test_a_revoked_token_ends_at_once_with_its_streams(shared, public, connect):
    client = connect(public, shared.add_token("Leaver", "editor"))
    with client.stream("GET", "events") as response:
        lines = response.iter_lines()
        next(lines)

        shared.revoke_token("Leaver")
        shared.add_synonym("later", "afterward")

        assert not any("afterward" in line for line in lines)
    assert client.get("terms").status_code == 401


def test_guests_are_held_to_the_stated_rates(people, guest):
    def accepted(ask, most):
        """The count starts anew each minute, which may fall within this."""
        for number in range(2 * most + 1):
            if (response := ask()).status_code == 429:
                assert 0 < int(response.headers["Retry-After"]) <= 60
                return number
        pytest.fail("never refused")

    dry_run = {"a": "big", "b": "ample", "dry_run": True}

    assert (
        accepted(lambda: guest.post("add_synonym", json=dry_run), GUEST_REQUESTS) >= GUEST_REQUESTS
    )
    assert accepted(lambda: guest.get("terms"), GUEST_READS) >= GUEST_READS - GUEST_REQUESTS - 1
    assert guest.get("state").status_code == 200
    assert guest.get("terms", headers={"X-Forwarded-For": "198.51.100.1"}).status_code == 200
    assert people["Rey"].get("terms").status_code == 200


def test_with_no_token_set_the_server_makes_one_and_prints_it(store, connect):
    command = [Path(sys.executable).with_name("nearword"), "--db", store.path, "serve", "--port=0"]
    environment = {name: value for name, value in os.environ.items() if name != "NEARWORD_TOKEN"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url, token = re.search(
                r"(http:\S+)/#token=(\w{48})$", server.stdout.readline()
            ).groups()

            assert connect(url, None).get("terms").status_code == 401
            assert connect(url, token).post("add_synonym", json=PAIR).status_code == 200
        finally:
            server.terminate()


def test_a_token_is_shown_once_and_stored_hashed(nearword, store, tmp_path):
    secret = nearword("--db", store.path, "add-token", "Ada", "editor").stdout.strip()
    listed = json.loads(nearword("--db", store.path, "--json", "tokens").stdout)
    store.backup(tmp_path / "copy.db")

    assert [(token["name"], token["role"]) for token in listed] == [("Ada", "editor")]
    assert store.find_token(secret).name == "Ada"
    assert secret.encode() not in (tmp_path / "copy.db").read_bytes()

    nearword("--db", store.path, "revoke-token", "Ada")

    assert store.find_token(secret) is None
