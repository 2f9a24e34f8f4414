"""The page, its files and its texts: compressed once, and revalidated by ETag."""

from __future__ import annotations

import gzip
import re
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import orjson
from fastapi import APIRouter, Request, Response
from starlette.responses import RedirectResponse

from tresgatos.locales import language, languages
from tresgatos.room.errors import ServerError
from tresgatos.server.network.addresses import host_of

router = APIRouter(include_in_schema=False)

FOLDER = Path(__file__).parents[2] / "web"
# Not from the mimetypes module, which on Windows repeats whatever the registry says of .js.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
# No dots but inside a name, no backslash and no drive: such a path can't leave the folder.
_PLAIN_PATH = re.compile(r"([\w-]+/)*[\w-]+(\.[\w-]+)+", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; "
    "frame-ancestors 'none'; connect-src 'self'"
)
_READ = ["GET", "HEAD"]


class Asset(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes
    etag: str


def _asset(suffix: str, content: bytes) -> Asset:
    etag = f'W/"{sha256(content).hexdigest()[:20]}"'
    return Asset(_TYPES[suffix], content, gzip.compress(content, mtime=0), etag)


@lru_cache(maxsize=256)
def _read(path: Path, modified: int, root: str) -> Asset:
    content = path.read_bytes()
    if path.suffix == ".html":
        content = content.replace(b"{{root}}", root.encode())
    return _asset(path.suffix, content)


def _file(name: str, root: str = "../") -> Asset:
    if _PLAIN_PATH.fullmatch(name) and (path := FOLDER / name).suffix in _TYPES:
        with suppress(OSError):
            return _read(path, path.stat().st_mtime_ns, root)
    raise ServerError("not-found")


@cache
def _texts(code: str) -> Asset:
    if code == "index":
        names = {each: language(each).say("language.name") for each in languages()}
        return _asset(".json", orjson.dumps(names))
    if code not in languages():
        raise ServerError("not-found")
    return _asset(".json", orjson.dumps(language(code).texts))


def _answer(request: Request, asset: Asset) -> Response:
    # Safari before 15.4 doesn't count a WebSocket to the page's own host as 'self'.
    host = host_of(request)
    sockets = f" ws://{host} wss://{host}" if host and not host.startswith("[") else ""
    headers = {"Cache-Control": "no-cache", "ETag": asset.etag, "Vary": "Accept-Encoding"}
    if asset.kind == "text/html":
        headers["Content-Security-Policy"] = _POLICY + sockets
    elif asset.kind == "image/svg+xml":
        headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    if asset.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if re.search(
        r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", request.headers.get("accept-encoding", "")
    ):
        return Response(asset.packed, 200, headers | {"Content-Encoding": "gzip"}, asset.kind)
    return Response(asset.plain, 200, headers, asset.kind)


@router.api_route("/", methods=_READ)
async def home(request: Request) -> Response:
    return _answer(request, _file("index.html", "./"))


@router.api_route("/t/{code}", methods=_READ)
async def table_page(request: Request) -> Response:
    return _answer(request, _file("index.html", "../"))


@router.api_route("/t/{code}/", methods=_READ)
async def table_page_with_slash(code: str) -> Response:
    return RedirectResponse("../" + re.sub(r"[^A-Za-z0-9]", "", code))


@router.api_route("/favicon.ico", methods=_READ)
async def icon(request: Request) -> Response:
    return _answer(request, _file("icon.svg"))


@router.api_route("/web/{name:path}", methods=_READ)
async def web_file(request: Request, name: str) -> Response:
    return _answer(request, _file(name))


@router.api_route("/locales/{code}.json", methods=_READ)
async def texts(request: Request, code: str) -> Response:
    return _answer(request, _texts(code))
