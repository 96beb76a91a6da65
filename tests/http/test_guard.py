import socket
from urllib.parse import urlsplit

import pytest
from local_server import TOKEN

from nearword import InputError
from nearword.interfaces.http.policy import Policy, checked_origin

EDIT = {"a": "forged", "b": "faked"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://site.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "app://editor.example.site.example"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_another_site_can_neither_read_nor_edit(api, dictionary, headers):
    answers = (
        api.get("terms", headers=headers),
        api.get("events", headers=headers),
        api.post("add_synonym", json=EDIT, headers=headers),
    )

    assert [answer.status_code for answer in answers] == [403] * 3
    assert not any("access-control-allow-origin" in answer.headers for answer in answers)
    assert "forged" not in dictionary


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", ""])
def test_a_body_that_a_form_could_send_is_refused(api, kind):
    body = b'{"a": "forged", "b": "faked"}'

    assert api.post("add_synonym", content=body, headers={"Content-Type": kind}).status_code == 415


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9", "[::1]:8000", "thesaurus.example"])
def test_the_page_itself_may_ask_by_any_name(api, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}

    assert api.get("terms", headers=headers).status_code == 200


def test_an_allowed_origin_may_read_and_edit(api):
    origin = {"Origin": "app://editor.example", "Sec-Fetch-Site": "cross-site"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }

    answers = (
        api.options("add_synonym", headers=origin | asking),
        api.post("add_synonym", json=EDIT | {"dry_run": True}, headers=origin),
    )
    stranger = api.options("add_synonym", headers={"Origin": "https://site.example"} | asking)

    for answer in answers:
        assert answer.status_code == 200
        assert answer.headers["access-control-allow-origin"] == "app://editor.example"
    assert "access-control-allow-origin" not in stranger.headers


def test_the_page_can_be_linked_to_but_not_framed(api, url):
    def fetched_as(destination):
        return api.get(url, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination})

    policy = fetched_as("document").raise_for_status().headers["content-security-policy"]

    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert fetched_as("iframe").status_code == 403


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/page/%2e%2e/app.py"])
def test_nothing_is_served_but_the_page_and_the_api(api, url, path):
    assert api.get(url + path).status_code == 404


@pytest.mark.parametrize("token", [None, "wrong", TOKEN[:-1]], ids=["none", "wrong", "cut"])
def test_a_token_guards_every_endpoint(url, connect, token):
    client = connect(url, token)
    paths = client.get(f"{url}/openapi.json").json()["paths"]

    answers = (client.request(*methods, url + path) for path, methods in paths.items())

    assert {answer.status_code for answer in answers} == {401}


def test_a_token_may_hold_any_bytes(api):
    assert api.get("terms", headers={"Authorization": b"Bearer \xe9"}).status_code == 401


def test_a_read_only_server_answers_queries_and_refuses_edits(locked_url, dictionary, connect):
    api = connect(locked_url)

    assert api.get("server").json()["role"] == "reader"
    assert api.post("suggest", json={"text": "big", "offset": 0}).status_code == 200
    for options in ({}, {"dry_run": True}, {"request": True}):
        assert api.post("add_synonym", json=EDIT | options).status_code == 403
    assert "forged" not in dictionary


def test_headers_without_end_are_refused(url):
    address = urlsplit(url)
    with socket.create_connection((address.hostname, address.port), 20) as connection:
        connection.sendall(b"GET /api/ping HTTP/1.1\r\nHost: localhost\r\nLong: " + b"a" * 70_000)

        assert connection.recv(100).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize("text", ["*", "null", "site.example", "https://*.example", "http://a/b"])
def test_only_one_exact_origin_can_be_allowed_at_a_time(text):
    with pytest.raises(InputError, match="is not an origin"):
        checked_origin(text)


def test_an_origin_is_taken_as_a_browser_would_send_it():
    assert checked_origin("HTTPS://Site.example:443/") == "https://site.example"


def test_an_empty_token_is_not_taken_for_none():
    with pytest.raises(InputError, match="token"):
        Policy(token="", author="Ada")
