"""What a person does on the page."""

import re

from playwright.sync_api import expect

# The call first, then a card, so that a round doesn't drag on.
NEXT_ACTION = """() => {
  if (document.body.dataset.phase === "finished") return "finished";
  const open = [...document.querySelectorAll("[data-action]")].map((each) => each.dataset.action);
  return ["last-card", "play", "discard", ""]
    .map((verb) => open.find((action) => action.startsWith(verb)))
    .find(Boolean);
}"""


def next_action(page):
    action = page.evaluate(NEXT_ACTION)
    return action or page.wait_for_function(NEXT_ACTION, polling=50).json_value()


def control(page, action):
    return page.locator(f'[data-action="{action}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, action):
    assert click_if_open(page, action), f"There is no control for {action}."


def click_if_open(page, action):
    """One click in the middle of a control. It is much cheaper than ``Locator.click``."""
    middle = """(action) => {
      const control = document.querySelector(`[data-action="${action}"]`);
      if (!control) return null;
      control.scrollIntoView({block: "nearest"});
      const {x, y, width, height} = control.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }"""
    if point := page.evaluate(middle, action):
        page.mouse.click(*point)
    return bool(point)


def play_out(page, do=click_if_open):
    """Play until the round ends, and return the actions tried. A bot's move may overtake one."""
    taken = []
    while (action := next_action(page)) != "finished":
        do(page, action)
        taken.append(action)
        assert len(taken) < 1000
    return taken


def expect_phase(page, phase):
    expect(page.locator("body")).to_have_attribute("data-phase", phase)


def hand(page):
    return page.locator(".hand [data-card]").evaluate_all("all => all.map((c) => c.dataset.card)")


def announced(page):
    return page.get_by_role("log").locator("p").all_text_contents()


def set_up(page, way, game, seats):
    button(page, way).click()
    page.get_by_role("radio", name=game, exact=True).check()
    choose(page, "Seats", seats)


def choose(page, group, value):
    page.get_by_role("group", name=group, exact=True).get_by_label(str(value), exact=True).check()


def open_table(page, name, game, seats=2):
    """Open a table for friends, and return the link that its lobby offers."""
    set_up(page, "Play with friends", game, seats)
    page.get_by_label("Your name").fill(name)
    button(page, "Open the table").click()
    return page.get_by_role("textbox", name=re.compile("link", re.I)).input_value()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect_phase(page, "lobby")
