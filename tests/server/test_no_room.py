"""The commands on a disk with no room, which a limit on a file's size stands in for."""

import subprocess
import sys

import pytest
from server.clients import host
from serving import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It has no limit on a file's size")


def refusal(room, *words):
    import resource

    code = f"""if True:
        import resource
        from tresgatos.cli.main import main
        resource.setrlimit({resource.RLIMIT_FSIZE}, ({room}, {room}))
        main()"""
    line = [sys.executable, "-B", "-c", code, *map(str, words)]
    done = subprocess.run(line, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2, done.stderr
    return done.stderr


def test_a_backup_blames_its_target_and_keeps_the_earlier_one(server, tmp_path):
    words = ["backup", tmp_path / "copy", "--data", server.data]
    subprocess.run([sys.executable, "-m", "tresgatos", *words], check=True)
    earlier = (tmp_path / "copy").read_bytes()
    host(server)
    said = refusal(8192, *words)
    assert said.startswith(f"The backup couldn't be written to {tmp_path / 'copy'}")
    assert "may be full" in said and str(server.data) not in said
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {"copy": earlier}


def test_a_server_blames_the_disk_and_starts_once_there_is_room(tmp_path):
    server = Server(tmp_path)
    words = ["serve", "--port", 0, "--data", server.data]
    said = f"The data folder {server.data} can't be written to"
    assert refusal(4096, *words).startswith(said)
    with server:
        ana = host(server)
    assert refusal(4096, *words).startswith(said)
    with server:
        assert ana.connect().table["people"][0]["name"] == "Ana"
