"""Make the pictures in docs/images from the real page: ``python scripts/screenshots.py``.

The positions come from fixed seeds, so the pictures change only when the page does.
"""

from __future__ import annotations

import sys
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import segno
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from serving import Server  # noqa: E402
from web.staging import CODE, HOST, Stage, launch, load, viewport  # noqa: E402

HERO = """
<style>
  body { margin: 0; background: #fbf0dc; }
  img { position: absolute; border: 9px solid #2b1c16; box-shadow: 0 14px 24px #40200c55; }
  .desktop { left: 270px; top: 28px; width: 1142px; border-radius: 22px; }
  .phone { top: 226px; width: 270px; border-radius: 32px; }
</style>
<img class="desktop" src="DESKTOP">
<img class="phone" style="left: 24px" src="LEFT">
<img class="phone" style="right: 24px" src="RIGHT">
"""
CARD_NIGHT = """
<style>
  body { margin: 0; background: #fbf0dc; }
  img { position: absolute; border: 9px solid #2b1c16; box-shadow: 0 14px 24px #40200c55; }
</style>
<img style="left: 30px; top: 28px; width: 1300px; border-radius: 12px" src="TV">
<img style="right: 30px; top: 200px; width: 280px; border-radius: 32px" src="PHONE">
"""


def new_page(browser: Browser, size: str) -> Page:
    return browser.new_page(viewport=viewport(size), device_scale_factor=2, reduced_motion="reduce")


def picture(page: Page) -> bytes:
    page.wait_for_function("document.getElementById('deck-back')")
    page.wait_for_function("[...document.images].every((image) => image.complete)")
    page.evaluate("document.activeElement.blur()")
    return page.screenshot()


def position(browser: Browser, url: str, name: str, size: str) -> bytes:
    page = new_page(browser, size)
    Stage(page, url).open(name)
    return picture(page)


def home(browser: Browser, url: str, size: str) -> bytes:
    page = new_page(browser, size)
    load(page, url)
    return picture(page)


def television(browser: Browser, url: str, name: str) -> bytes:
    page = browser.new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    stage, link, qr = Stage(page, url), f"{url.rpartition(':')[0]}/t/{CODE}", BytesIO()
    segno.make(link).save(qr, kind="png", scale=8)
    page.route("**/invite", lambda route: route.fulfill(json={"url": link}))
    page.route("**/qr.svg", lambda route: route.fulfill(body=qr.getvalue()))
    stage.open(name, query="?screen")
    page.wait_for_selector(".tv-invitation img")
    return picture(page)


def montage(browser: Browser, html: str, **screens: bytes) -> bytes:
    for name, png in screens.items():
        html = html.replace(f'"{name.upper()}"', f'"data:;base64,{b64encode(png).decode()}"')
    page = browser.new_page(viewport={"width": 1700, "height": 820})
    page.set_content(html)
    return page.screenshot()


def save(name: str, png: bytes) -> None:
    """Keep a picture in 256 colours, which makes it a third of the size."""
    path = ROOT / "docs" / "images" / name
    path.parent.mkdir(exist_ok=True)
    image = Image.open(BytesIO(png)).convert("RGB")
    palette = image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    image.quantize(palette=palette).save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} kB")


def main() -> None:
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser, url = launch(playwright), f"http://{HOST}:{server.port}"
        desktop = position(browser, url, "cats", "desktop")
        left, right = home(browser, url, "phone"), position(browser, url, "rummy-draw", "phone")
        save("hero.png", montage(browser, HERO, desktop=desktop, left=left, right=right))
        tv, phone = television(browser, url, "cats"), position(browser, url, "cats", "phone")
        save("card-night.png", montage(browser, CARD_NIGHT, tv=tv, phone=phone))


if __name__ == "__main__":
    main()
