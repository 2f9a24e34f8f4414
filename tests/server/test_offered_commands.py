"""A command that a message offers works where the message was shown."""

import os
import re
import shlex
import socket
import subprocess
import sys
import sysconfig

import pytest
from server.clients import host, http
from serving import Server

from tresgatos.cli.main import app
from tresgatos.locales import language, languages
from tresgatos.terminal.console.command_line import command

posix = pytest.mark.skipif(os.name == "nt", reason="It uses a POSIX shell's scripts and quoting")


def offered(server, **headers):
    return http.get(f"{server.url}/api/lan-command", headers=headers).json()["command"]


@posix
@pytest.mark.parametrize(
    "started, path, uv, program",
    [
        ("my env/tresgatos", "my env", False, "tresgatos"),
        ("my env/tresgatos", "", False, "'{}/my env/tresgatos'"),
        ("my env/tresgatos", "other", False, "'{}/my env/tresgatos'"),
        ("my env/tresgatos", "my env", True, "'{}/my env/tresgatos'"),
        ("tresgatos/__main__.py", "my env", False, "tresgatos"),
        ("tresgatos/__main__.py", "other", False, "python -m tresgatos"),
        ("tresgatos/__main__.py", "", False, "python -m tresgatos"),
    ],
)
def test_the_program_is_the_one_that_is_running(tmp_path, monkeypatch, started, path, uv, program):
    for folder in ("my env", "other"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "tresgatos").touch(0o700)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [started])
    monkeypatch.setattr(sys, "executable", "python")
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path / "my env"))
    monkeypatch.setattr(os, "environ", {"PATH": path} | ({"UV": "uv"} if uv else {}))
    assert command("verify", "a b") == f"  {program.format(tmp_path)} verify 'a b'"


@pytest.mark.parametrize("code", languages())
def test_no_text_spells_out_a_command_that_may_not_be_on_the_path(code):
    names = "|".join(each.callback.__name__ for each in app.registered_commands)
    # The static site's readers have installed nothing yet.
    texts = {key: text for key, text in language(code).texts.items() if "needs-server" not in key}
    assert re.findall(rf"make play|tresgatos (?:{names})\b", str(texts)) == []


@posix
def test_the_lobbys_command_brings_the_table_back_on_the_same_port(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    with Server("Ana's games", "--keep-days", 0, "--no-rate-limits") as server:
        ana, line = host(server), offered(server)
    assert "--keep-days 0.0 --no-rate-limits" in line
    # A test listens on loopback only.
    words = shlex.split(line.replace(" --lan ", " --host 127.0.0.1 "))
    assert "--host" in words
    with subprocess.Popen(words, cwd=server.data, stdout=subprocess.PIPE, text=True) as again:
        try:
            assert server.url in again.stdout.readline()
            assert ana.connect().table["people"][0]["name"] == "Ana"
        finally:
            again.kill()


@pytest.mark.parametrize(
    "header, value",
    [
        ("Host", "cards.test"),
        ("X-Forwarded-For", "192.0.2.7"),
        ("X-Real-IP", "192.0.2.7"),
        ("Forwarded", "for=192.0.2.7"),
        ("Via", "1.1 proxy"),
    ],
)
def test_the_hosts_folders_are_not_told_through_a_proxy(server, header, value):
    assert str(server.data) in offered(server)
    assert offered(server, **{header: value}) is None


def test_the_hosts_folders_are_not_told_through_a_proxy_that_adds_no_header(server):
    with socket.create_connection(("127.0.0.1", server.port)) as plain:
        plain.sendall(b"GET /api/lan-command HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert plain.makefile().read().endswith('{"command":null}')
