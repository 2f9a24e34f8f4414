"""The page's files, as both the server and the static site give them out."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Literal

from tresgatos.locales import language, languages

FOLDER = Path(__file__).parent / "web"
# Not from the mimetypes module, which on Windows repeats whatever the registry says of .js.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "manifest-src 'self'; base-uri 'self'; form-action 'self'; connect-src 'self'"
)
WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"


def html(root: str, runtime: Literal["only", "spare"] | None = None) -> bytes:
    """The page for an address from which *root* leads to the game's folder.

    With a *runtime* it can run tables by itself: ``only`` so, or as a ``spare`` for its server.
    """
    head = [f'<meta name="runtime" content="{runtime}">'] if runtime else []
    if runtime == "only":  # A static host sends no headers of ours.
        head.append(f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">')
    template = (FOLDER / "index.html").read_text("utf-8")
    return template.replace("{{root}}", root).replace("{{head}}", "".join(head)).encode()


def file_names() -> list[str]:
    """The files that the page may load, as paths within ``web/``."""
    paths = [path for path in FOLDER.rglob("*") if path.suffix in TYPES.keys() - {".html"}]
    return sorted(path.relative_to(FOLDER).as_posix() for path in paths)


def texts(code: str) -> bytes:
    """One language's texts or, for ``index``, the name of each language."""
    names = {each: language(each).say("language.name") for each in languages()}
    chosen = names if code == "index" else language(code).texts
    return json.dumps(chosen, ensure_ascii=False, separators=(",", ":")).encode()
