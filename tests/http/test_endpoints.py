import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from inspect import signature

import apsw
import pytest
from local_server import served

from nearword.models import limits
from nearword.store.api.operations import OPERATIONS


def as_json(results):
    return json.loads(json.dumps([asdict(result) for result in results]))


def events(response):
    """The name and data of each event."""
    for line in (lines := response.iter_lines()):
        if line.startswith("event: "):
            yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("neighbors", {"term": "big"}),
        ("neighbors", {"term": ["big", "vast"], "without": ["adult"], "k": 2}),
        ("neighbors", {"term": "big", "method": "vectors", "relation": "synonym", "prefix": "l"}),
        ("senses", {"term": "big", "threshold": 0.3}),
        ("opposites", {"term": "big"}),
        ("entries", {"term": "huge"}),
        ("spell", {"word": "lagre"}),
    ],
)
def test_a_query_answers_as_python_does(api, dictionary, name, parameters):
    expected = as_json(getattr(dictionary, name)(**parameters))

    assert expected and api.get(name, params=parameters).json() == expected


def test_every_query_gives_the_form_that_its_description_promises(api, url, dictionary):
    dictionary.learn_text("The big dog saw a small cat. A large dog saw the little cat. " * 9)
    values = {
        "term": "big",
        "word": "big",
        "sentence": "a big dog",
        "a": "big",
        "b": "large",
        "start": 0,
    }
    description = api.get(f"{url}/openapi.json").json()
    kinds = {"array": list, "string": str, "number": float, "integer": int, "null": type(None)}

    for path, methods in description["paths"].items():
        if "get" not in methods or path[5:] in ("events", "export_file", "request_diff"):
            continue
        required = [p["name"] for p in methods["get"].get("parameters", ()) if p["required"]]
        response = api.get(url + path, params={name: values.get(name, "big") for name in required})
        assert response.status_code == 200, (path, response.text)
        schema = methods["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        if "$ref" in schema:
            model = description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
            assert response.json().keys() == model["properties"].keys(), path
        else:
            allowed = tuple(
                kinds[each.get("type", "null")] for each in schema.get("anyOf", [schema])
            )
            assert isinstance(response.json(), allowed), path


def test_every_operation_is_an_endpoint_with_all_its_parameters(api, url):
    description = api.get(f"{url}/openapi.json").json()

    for name, operation in OPERATIONS.items():
        (endpoint,) = description["paths"][f"/api/{name}"].values()
        offered = {parameter["name"] for parameter in endpoint.get("parameters", ())}
        if body := endpoint.get("requestBody"):
            model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            offered = description["components"]["schemas"][model]["properties"].keys()
        parameters = list(signature(operation.method).parameters.values())[1:]
        assert offered >= {p.name for p in parameters if p.kind is not p.VAR_KEYWORD}, name
        assert not offered & {"path", "file", "sql"}, name


def test_suggest_counts_code_points(api):
    answer = api.post("suggest", json={"text": "😀😀 a vast hall", "offset": 5}).json()

    assert (answer[0]["replacement"], answer[0]["start"], answer[0]["end"]) == ("huge", 5, 9)


def test_an_edit_is_committed_and_can_be_undone(api, dictionary):
    change = api.post("add_synonym", json={"a": "sofa", "b": "couch", "labels": ["home"]}).json()

    assert change["recomputed"] == ["couch", "sofa"]
    assert dictionary.entries("sofa")[0].labels == ("home",)
    assert api.get("history", params={"limit": 1}).json()[0]["revision"] == change["revision"]

    api.post("undo", json={"revision": change["revision"]})

    assert "sofa" not in dictionary


def test_editing_an_entry_leaves_the_fields_not_given(api, dictionary):
    dictionary.add_synonym("pail", "bucket", pos="noun", note="For water")

    api.post("edit_entry", json={"id": dictionary.entries("pail")[0].id, "note": None})

    assert [(entry.pos, entry.note) for entry in dictionary.entries("pail")] == [("noun", None)]


def test_several_edits_are_one_revision_or_none(api, dictionary):
    dictionary.add_antonym("flammable", "inflammable")
    pair = {"a": "flammable", "b": "inflammable"}
    edits = [{"name": name, "arguments": pair} for name in ("remove_antonym", "add_synonym")]
    bad = {"name": "remove_term", "arguments": {"term": 7}}

    refused = api.post("batch", json={"edits": [*edits, bad]})
    change = api.post("batch", json={"edits": edits, "reason": "They burn alike"}).json()

    assert refused.json()["detail"].startswith("remove_term: term: Input should be a valid string")
    assert dictionary.cliques("flammable") == [("flammable", "inflammable")]
    latest, earlier = dictionary.history(2)
    assert (latest.revision, latest.reason) == (change["revision"], "They burn alike")
    assert earlier.action == "add_antonym"


def test_a_blocked_undo_lists_the_revisions_in_its_way(api, dictionary):
    first = dictionary.add_synonym("cot", "crib").revision
    second = dictionary.edit_entry(dictionary.entries("cot")[0].id, note="For a baby").revision

    response = api.post("undo", json={"revision": first})

    assert (response.status_code, response.json()["revisions"]) == (409, [second])


def test_a_dry_run_changes_nothing(api, dictionary):
    before = dictionary.history()

    change = api.post("remove_term", json={"term": "vast", "dry_run": True}).json()
    in_the_url = api.post("remove_term?dry_run=true", json={"term": "vast"})

    assert (change["revision"], change["terms_removed"]) == (None, ["vast"])
    assert [(pair["a"], pair["b"]) for pair in change["diff"]["removed"]] == [("huge", "vast")]
    assert in_the_url.status_code == 422
    assert dictionary.history() == before


@pytest.mark.parametrize(
    ("target", "body", "status", "cause"),
    [
        ("neighbors", None, 422, "term: Field required"),
        ("neighbors?term=big&k=many", None, 422, "k: Input should be a valid integer"),
        ("neighbors?term=big&kk=3", None, 422, "kk: Extra inputs"),
        ("neighbors?term=big&k=1&k=2", None, 422, "k is given twice"),
        ("neighbors?term=big&k=999999", None, 400, "its limit is 100,000"),
        ("neighbors?term=big&min_similarity=nan", None, 422, "finite"),
        ("neighbors?term=%FF", None, 422, "not UTF-8"),
        ("neighbors?term=a%00b", None, 400, "U+0000"),
        ("neighbors?term=large&without=large", None, 400, "Nothing is left"),
        ("drift?term=big&start=noon", None, 400, "no revision"),
        ("events?after=-1", None, 422, "after"),
        ("sql?query=SELECT+1", None, 404, "No such endpoint"),
        ("remove_term?term=big", None, 405, "doesn't take GET"),
        ("add_synonym", b'{"a": "big"', 422, "Invalid JSON"),
        ("add_synonym", b'{"a": "big", "b": "\\ud800"}', 422, "Invalid JSON"),
        ("add_synonym", b'{"a": "big", "b": 7}', 422, "b: Input should be a valid string"),
        ("add_synonym", b'{"a": "big", "b": "BIG"}', 400, "the same term"),
        ("add_synonym", b'{"a": "big", "b": "small"}', 409, "antonyms"),
        ("undo", b'{"revision": 99999}', 404, "No revision 99999"),
        ("undo", b'{"revision": 1' + b"0" * 30 + b"}", 422, "revision"),
    ],
)
def test_a_bad_request_gets_its_cause(api, target, body, status, cause):
    method, headers = "POST" if body else "GET", {"Content-Type": "application/json"}

    response = api.request(method, target, content=body, headers=headers)

    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_an_unknown_term_comes_with_likely_spellings(api):
    response = api.get("senses", params={"term": "lagre"})

    assert (response.status_code, response.json()["suggestions"][0]) == (404, "large")


def test_a_body_past_the_limit_is_refused_even_without_a_length(api):
    chunks = (b" " * 100_000 for _ in range(limits.REQUEST_BYTES // 100_000 + 1))

    response = api.post("suggest", content=chunks, headers={"Content-Type": "application/json"})

    assert response.status_code == 413


def test_the_stream_carries_revisions_of_other_processes_and_resumes(api, dictionary):
    with api.stream("GET", "events") as response:
        stream = events(response)
        _, start = next(stream)
        dictionary.add_synonym("brook", "creek")
        api.post("add_synonym", json={"a": "creek", "b": "rill"})
        live = [next(stream), next(stream)]
    with api.stream("GET", "events", headers={"Last-Event-ID": str(start + 1)}) as response:
        stream = events(response)
        resumed = [next(stream), next(stream)]

    assert [(name, data["revision"] - start) for name, data in live] == [
        ("revision", 1),
        ("revision", 2),
    ]
    assert live[0][1]["recomputed"] == ["brook", "creek"]
    assert resumed == [("ready", start + 1), live[1]]


def test_queries_go_on_while_edits_wait_for_another_process(api, dictionary):
    def add(number):
        return api.post("add_synonym", json={"a": "queue", "b": f"line {number}"}).status_code

    with ThreadPoolExecutor(20) as pool:
        with dictionary.batch():
            waiting = [pool.submit(add, number) for number in range(20)]
            time.sleep(0.3)
            assert api.get("neighbors", params={"term": "big"}).status_code == 200
            assert not any(edit.done() for edit in waiting)
        assert [edit.result() for edit in waiting] == [200] * 20
    assert len(dictionary.cliques("queue")) == 20


def test_the_server_stops_cleanly_with_a_stream_open(store, connect, capfd):
    with ThreadPoolExecutor(1) as pool:
        with served(store.path) as url:
            client = connect(url)
            stream = events(client.send(client.build_request("GET", "events"), stream=True))
            next(stream)
            rest = pool.submit(list, stream)
        assert rest.result() == []
    assert capfd.readouterr().err == ""


def test_no_answer_names_the_folder_of_the_store(example, connect, tmp_path):
    damaged = tmp_path / "damaged.db"
    example.backup(damaged)
    with closing(apsw.Connection(str(damaged))) as db:
        db.config(apsw.SQLITE_DBCONFIG_ENABLE_TRIGGER, 0)
        db.execute("DELETE FROM nw_profiles")

    with served(damaged) as url:
        api = connect(url)
        answers = [api.get(t) for t in ("info", "server", "lookup?term=x", "neighbors?term=big")]

    assert [answer.status_code for answer in answers] == [200, 200, 404, 503]
    assert all("damaged.db" in a.text and tmp_path.name not in a.text for a in answers)


def test_a_port_in_use_is_a_clear_error(nearword, store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = nearword("--db", store.path, "serve", "--port", taken.getsockname()[1], status=1)

    assert "Choose another --port" in done.stderr
