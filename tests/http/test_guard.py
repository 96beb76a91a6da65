import httpx
import pytest

from nearword import InputError
from nearword.interfaces.http.guard import Policy, checked_origin

EDIT = {"a": "forged", "b": "faked"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "site.example"},
        {"Host": "site.example", "Origin": "http://site.example"},
        {"Host": "localhost.site.example"},
        {"Host": "127.0.0.1.site.example"},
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


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9", "[::1]:8000", "127.0.0.2:80"])
def test_the_page_itself_may_ask_by_any_loopback_name(api, host):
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


def test_a_token_guards_every_endpoint(locked_url):
    with httpx.Client(base_url=locked_url, trust_env=False) as client:
        paths = client.get("/openapi.json").json()["paths"]
        right = {"Authorization": "Bearer open-sesame", "Host": "thesaurus.example"}

        for headers in ({}, {"Authorization": "Bearer open"}, {"Authorization": b"Bearer \xe9"}):
            answers = (client.request(*methods, p, headers=headers) for p, methods in paths.items())
            assert {answer.status_code for answer in answers} == {401}
        assert client.get("/api/terms", headers=right).status_code == 200


def test_a_read_only_server_answers_queries_and_refuses_edits(locked_url, dictionary):
    headers = {"Authorization": "Bearer open-sesame"}
    with httpx.Client(base_url=f"{locked_url}/api/", headers=headers, trust_env=False) as api:
        assert api.post("suggest", json={"text": "big", "offset": 0}).status_code == 200
        assert api.post("add_synonym", json=EDIT).status_code == 403
        assert api.post("undo", json={}).status_code == 403
    assert "forged" not in dictionary


def test_any_address_but_loopback_needs_a_token(nearword, store):
    done = nearword("--db", store.path, "serve", "--host", "0.0.0.0", status=1, NEARWORD_TOKEN="")

    assert "needs a token" in done.stderr


@pytest.mark.parametrize("text", ["*", "null", "site.example", "https://*.example", "http://a/b"])
def test_only_one_exact_origin_can_be_allowed_at_a_time(text):
    with pytest.raises(InputError, match="is not an origin"):
        checked_origin(text)


def test_an_origin_is_taken_as_a_browser_would_send_it():
    assert checked_origin("HTTPS://Site.example:443/") == "https://site.example"


def test_an_empty_token_is_not_taken_for_none():
    with pytest.raises(InputError, match="token"):
        Policy(token="")
