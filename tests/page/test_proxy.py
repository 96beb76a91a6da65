"""The page behind nginx, which buffers, under a prefix. Nothing is set for us but Host."""

import socket
import subprocess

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
    """nginx takes over a socket that is already listening, so there is nothing to wait for."""
    command = [
        program("nginx", "/usr/sbin/nginx"),
        "-p",
        tmp_path,
        "-c",
        "nginx.conf",
        "-e",
        "stderr",
    ]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        port, handle = listener.getsockname()[1], listener.fileno()
        (tmp_path / "nginx.conf").write_text(CONFIGURATION.format(port=port, url=url))
        with subprocess.Popen(command, pass_fds=[handle], env={"NGINX": f"{handle};"}) as nginx:
            yield f"http://127.0.0.1:{port}/thesaurus"
            nginx.terminate()


def test_edits_go_out_and_live_updates_come_in_through_a_proxy(visit, dictionary, proxy):
    page = visit("term=gate", server=proxy)
    start_editing(page)

    add(page, "portal")
    dictionary.add_synonym("gate", "wicket")

    expect(term(page, "desk", "wicket")).to_contain_class("lit")
    expect(term(page, "map", "portal")).to_be_visible()
