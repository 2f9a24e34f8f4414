"""The wheel that ``make wheel`` builds, installed with only its own dependencies."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest
from serving import Server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "tresgatos"


@pytest.fixture
def wheel():
    wheels = list(ROOT.glob("dist/*.whl"))
    if not wheels:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run `make wheel` first.")
    return wheels[0]


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = [path for path in PACKAGE.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    assert {path.relative_to(PACKAGE.parent).as_posix() for path in files} - packed == set()


def test_installed_outside_the_checkout_it_plays_simulates_and_serves(wheel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, "env"], check=True)
    install = ["pip", "install", "--python", "env", "-c", ROOT / "constraints.txt", wheel]
    subprocess.run([*uv, *install], check=True)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")

    def run(program, *arguments):
        return subprocess.check_output([scripts / program, *arguments], stdin=subprocess.DEVNULL)

    engine = run("python", "-c", "import tresgatos.engine as e; print(e.__file__)").decode().strip()
    assert Path(engine).is_relative_to(tmp_path)
    if os.environ.get("CI"):  # There, a quiet fall back to plain Python would be a fault.
        assert not engine.endswith(".py")
    run("tresgatos", "play", "three-cats", "--humans", "0", "--bot", "expert", "--save", "a.json")
    assert json.loads(run("tresgatos", "verify", "a.json", "--json"))["over"]
    bots = ["--bots", "easy,normal", "--games", "20", "--json"]
    assert json.loads(run("tresgatos", "simulate", "tres-y-dos", *bots))["games"] == 20

    monkeypatch.setattr(sys, "executable", str(scripts / "python"))
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        for path in ("/", "/web/main.js", "/web/deck/deck.svg", "/locales/ru.json"):
            assert client.get(path).status_code == 200, path
