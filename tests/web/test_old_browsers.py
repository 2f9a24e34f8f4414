"""Safari 15 and Chrome 100 play, and anything older is told why it can't."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tresgatos.locales import language
from web.playing import button, next_action
from web.staging import load
from web.static_site import runtime

CHECKER = Path(__file__).parents[2] / "scripts" / "compatibility.mjs"
#: Each line that is too new, with a word of the complaint about it. The others are fine.
PLANTED = {
    "new.css": {
        "a:has(b) { color: red }": "selectors.has",
        "a { height: 100dvh }": "units_dynamic",
        "a { --x: calc(1cqh * 2) }": "container_query",
        "a { color: color-mix(in srgb, red, blue) }": "color-mix",
        "@layer base {}": "at-rules.layer",
        "a { & b { color: red } }": "nesting",
        "a { translate: 1px }": "properties.translate",
        "a { overflow: clip }": "overflow.clip",
        "a, b:focus-visible { color: red }": "focus-visible",
        "@media (width < 3px) {}": "range_syntax",
        "a { overflow: hidden; overflow: clip }": None,
        "@supports (height: 1dvh) { a { height: 1dvh } }": None,
    },
    "new.js": {
        "await 1;": "top-level await",
        "structuredClone(1);": "structuredClone",
        "Object.hasOwn({}, 'a');": "Object.hasOwn",
        "[1].findLast(Boolean);": "Array.findLast",
        "'a'.at(0);": "String.at",
        "/(?<=a)b/.test('');": "lookbehind",
        "document.body.inert = true;": "inert",
        "AbortSignal.timeout(1);": "timeout_static",
        "({ findLast() {} }).findLast();": None,
    },
    "newer.js": {"/a/v.test('');": "flag"},
    "too-old.js": {"var f = () => 1;": "Unexpected token"},
}


@pytest.mark.slow
def test_the_compatibility_check_finds_what_is_too_new(tmp_path):
    runtime()  # It comes from npm, as the check's libraries do.
    for name, lines in PLANTED.items():
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    done = subprocess.run(["node", CHECKER, tmp_path], capture_output=True, text=True)
    assert done.returncode == 1
    for name, lines in PLANTED.items():
        for number, (line, word) in enumerate(lines.items(), 1):
            said = "".join(re.findall(rf"^{name}:{number}: .*", done.stderr, re.MULTILINE))
            assert (word in said) if word else not said, (line, said)


def test_dialogs_and_a_deal_work_without_what_safari_15_lacks(device, url):
    page = device()
    page.add_init_script(
        """delete Array.prototype.at;
        delete Object.hasOwn;
        for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
        """
    )
    load(page, url)
    rules = button(page, "Rules").first
    rules.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_in_viewport(ratio=0.99)
    for key in ["Shift+Tab"] * 3 + ["Tab"] * 4:
        page.keyboard.press(key)
        expect(dialog.locator(":focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(rules).to_be_focused()
    rules.click()
    page.mouse.click(5, 5)
    expect(dialog).to_have_count(0)
    page.locator('[data-quick-play="three-cats"]').click()
    assert next_action(page)


def test_an_older_browser_gets_a_sentence_in_its_language(device, url, errors):
    page = device(locale="ru-RU")
    page.route("**/router.js", lambda it: it.fulfill(body="a ?! b", content_type="text/javascript"))
    page.goto(f"{url}/t/ABCDEF?lang=es")
    expect(page.locator("#screen")).to_have_text(language("es").say("web.too-old"))
    errors.clear()

    page.unroute_all()
    page.add_init_script("CSS.supports = () => false")
    page.goto(url, wait_until="networkidle")
    expect(page.locator("#screen")).to_have_text(language("ru").say("web.too-old"))
