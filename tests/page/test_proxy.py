"""The page behind nginx, which buffers, under a prefix. Nothing is set for us but Host."""

import socket
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from page.steps import add, start_editing, term

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location /thesaurus/ {{
            proxy_pass {url}/;
            proxy_set_header Host $http_host;
        }}
    }}
}}
"""


@pytest.fixture
def proxy(program, url, tmp_path):
    nginx = program("nginx", "/usr/sbin/nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(CONFIGURATION.format(port=port, url=url))
    address = f"http://127.0.0.1:{port}/thesaurus"
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), timeout=30) as client:
                client.get(f"{address}/").raise_for_status()
            yield address
        finally:
            server.terminate()


def test_edits_go_out_and_live_updates_come_in_through_a_proxy(visit, dictionary, proxy):
    page = visit("term=gate", server=proxy)
    start_editing(page)

    add(page, "portal")
    dictionary.add_synonym("gate", "wicket")

    expect(term(page, "desk", "wicket")).to_contain_class("lit")
    expect(term(page, "map", "portal")).to_be_visible()
