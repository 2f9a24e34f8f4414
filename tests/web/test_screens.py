"""Every screen, at every size, in both themes, with texts longer than any translation."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tresgatos.locales import language
from web.playing import button, click, next_action, open_table, set_up
from web.staging import POSITIONS, SIZES, Stage, viewport

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
AXE = """async (runOnly) => {
  const {violations} = await axe.run({runOnly, resultTypes: ["violations"]});
  return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}"""
LAYOUT_FAULTS = """() => {
  dispatchEvent(new Event("resize"));
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  for (const node of root.querySelectorAll("button, a, input, select, h1, h2, p, .card .face")) {
    if (!node.checkVisibility({visibilityProperty: true}) || node.closest(".unseen")) continue;
    const fault = (what) => faults.push(`${what}: ${node.outerHTML.slice(0, 150)}`);
    const pressable = node.matches("[data-action], [data-quick-play], .card");
    if (pressable) node.scrollIntoView({block: "nearest"});
    const {left, right, top, width, height} = node.getBoundingClientRect();
    if (left < -1 || right > innerWidth + 1) fault("off the screen");
    if (node.matches(".button") && node.scrollWidth > node.clientWidth + 1) fault("overflows");
    if (!pressable) continue;
    if (Math.min(width, height) < 43.5) fault("too small");
    if (!node.contains(document.elementFromPoint(left + width / 2, top + height / 2))) {
      fault("covered");
    }
  }
  return faults;
}"""


def stretched(text):
    """A text with each word 40% longer, and its placeholders as they were."""
    if isinstance(text, dict):
        return {form: stretched(each) for form, each in text.items()}
    if not isinstance(text, str):
        return text
    word = r"(\{[^}]*\})|[A-Za-z]{2,}"
    return re.sub(word, lambda found: found[1] or found[0] + "o" * round(len(found[0]) * 0.4), text)


def long_winded(page):
    """Offer a second language, which is English at greater length."""
    texts = {key: stretched(text) for key, text in language("en").texts.items()}
    names = {"en": "English", "es": "Español", "ru": "Русский"}
    page.route("**/locales/index.json", lambda route: route.fulfill(json=names))
    page.route("**/locales/es.json", lambda route: route.fulfill(json=texts))


def speak(page, code):
    page.evaluate("async code => (await import('/web/texts.js')).setLanguage(code)", code)


def inspect(page):
    """The faults of whatever is on show."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = page.evaluate(AXE, WCAG)
    page.emulate_media(color_scheme="dark")
    faults += page.evaluate(AXE, ["color-contrast"])
    page.emulate_media(color_scheme="light")
    speak(page, "es")
    for size in reversed(SIZES):
        page.set_viewport_size(viewport(size))
        faults += [f"{size}: {fault}" for fault in page.evaluate(LAYOUT_FAULTS)]
    speak(page, "en")
    return faults


@pytest.mark.parametrize("game", ["cats", "seat|cut|rummy", "exchange|showdown"])
def test_every_position_fits_and_passes_axe(device, url, game):
    page = device("small")
    long_winded(page)
    first, *others = [name for name in POSITIONS if re.match(game, name)]
    scene = Stage(page, url, POSITIONS[first]())
    faults = {first: inspect(page)}
    for name in others:
        scene.replace(POSITIONS[name]())
        if name == "showdown":
            for card in page.locator(".hand button").all():
                card.click()
        faults[name] = inspect(page)
    assert {name: found for name, found in faults.items() if found} == {}


def test_every_other_screen_fits_and_passes_axe(device, url):
    page, guest = device("small"), device("small")
    long_winded(page)
    long_winded(guest)
    faults = {}

    def look(name, ready, at=page):
        expect(at.locator(ready).first).to_be_visible()
        faults[name] = inspect(at)
        at.keyboard.press("Escape")

    link = open_table(page, url, "W" * 24, "Three Cats Showdown")
    look("lobby", ".facts")
    guest.goto(link)
    look("invitation", "form", guest)

    set_up(page, url, "Pass and play", "Three Cats", 2)
    page.get_by_text("House rules").click()
    look("set-up", "details")
    look("home", ".unfinished")
    button(page, "Rules").last.click()
    look("rules", ".example")

    button(page, "Pass and play").click()
    page.get_by_role("radio", name="Three Cats Showdown").check()
    page.get_by_label("Name of player 2").fill("Boris")
    page.keyboard.press("Enter")
    look("curtain", ".curtain")
    for _ in range(2):
        page.get_by_role("button", name="show my cards").click()
        click(page, next_action(page))
    for name, ready in [
        ("Players", ".people"),
        ("Language and settings", ".keys"),
        ("React", ".reactions"),
        ("Moves", "dialog .log"),
        ("Coach's review", ".decisions"),
        ("Check this deal", ".findings"),
    ]:
        button(page, name).click()
        look(name, ready)
    assert {name: found for name, found in faults.items() if found} == {}


#: Axe can't judge text over the felt's gradient, nor the edges of controls.
CONTRASTS = [
    *[(ink, felt, 4.5) for ink in ("cream", "on-felt") for felt in ("felt", "felt-light")],
    ("gold", "felt-light", 3),
    *[(line, ground, 3) for line in ("edge", "focus") for ground in ("page", "sheet")],
]


def luminance(color):
    channels = [value / 255 for value in bytes.fromhex(color[1:])]
    red, green, blue = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    ]
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_the_palette_has_contrast_in_both_themes(device, url):
    page = device()
    page.goto(url)
    read = "name => getComputedStyle(document.body).getPropertyValue(`--${name}`)"
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        for *names, least in CONTRASTS:
            darker, lighter = sorted(luminance(page.evaluate(read, name)) for name in names)
            assert (lighter + 0.05) / (darker + 0.05) >= least, (theme, names)
