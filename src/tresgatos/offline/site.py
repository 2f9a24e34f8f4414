"""The page and its runtime as static files."""

from __future__ import annotations

import json
import shutil
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tresgatos import page
from tresgatos.learn.tutorial import taught_games
from tresgatos.locales import languages
from tresgatos.offline.runtime import SiteError, runtime_files
from tresgatos.room.requests import catalogue

SERVICE_WORKER = "service-worker.js"
#: A server answers with the page for any table's code, so one copy serves for them all.
TABLE_PAGE = "t/-"
#: A folder that has this file is a site that we wrote.
_SETTINGS = "runtime/settings.json"
_FOLDERS = ("web", "locales", "runtime")
_DOWNLOADED_BY_FETCH = ("pyodide.asm.wasm", "python_stdlib.zip", "python.json")


def site_files(runtime: Path, bot_delay: float, *, with_server: bool) -> dict[str, bytes]:
    """Every file of the site, by its path. *runtime* is the unpacked npm package ``pyodide``."""
    python = runtime_files(runtime)
    settings = {
        "bot_delay": bot_delay,
        "python": _hash(b"".join(python.values())),
        "download": sum(len(python[name]) for name in _DOWNLOADED_BY_FETCH),
        # The home page needs these before the runtime has come.
        "answers": {"api/games": catalogue(), "api/tutorials": {"games": taught_games()}},
    }
    files = {"index.html": page.html("./", "spare" if with_server else "only")}
    if with_server:
        files[TABLE_PAGE] = page.html("../", "spare")
    files |= {f"web/{name}": (page.FOLDER / name).read_bytes() for name in page.file_names()}
    files |= {f"locales/{code}.json": page.texts(code) for code in ("index", *languages())}
    files |= {f"runtime/{name}": content for name, content in python.items()}
    files[_SETTINGS] = json.dumps(settings).encode()
    worker = files.pop(f"web/offline/{SERVICE_WORKER}")
    hashes = {name.removesuffix("index.html"): _hash(each) for name, each in files.items()}
    return files | {SERVICE_WORKER: f"const FILES = {json.dumps(hashes)};\n".encode() + worker}


def write_site(folder: Path, runtime: Path, bot_delay: float) -> int:
    """Write the site, in place of an earlier one, and return its size in bytes."""
    files = site_files(runtime, bot_delay, with_server=False)
    taken = [name for name in ("index.html", SERVICE_WORKER, *_FOLDERS) if (folder / name).exists()]
    if taken and not (folder / _SETTINGS).exists():
        raise SiteError("not-ours", path=str(folder / taken[0]))
    for name in set(taken) & set(_FOLDERS):
        shutil.rmtree(folder / name)
    for name in sorted(files, key=lambda name: name != _SETTINGS):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    return sum(map(len, files.values()))


def _hash(content: bytes) -> str:
    return b64encode(sha256(content).digest()).decode()
