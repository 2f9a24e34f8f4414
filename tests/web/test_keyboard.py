"""Playing with no mouse, and with no sight."""

import re

import pytest
from playwright.sync_api import expect

from tresgatos import GAMES
from tresgatos.table import plays
from web.playing import announced, button, expect_phase, next_action, play_out
from web.staging import slow_but

KEYS = {
    "draw": "d",
    "take": "t",
    "pass": "p",
    "last-card": "l",
    "announce": "a",
    "cut": "c",
    "show": "b",
}
FOCUSED = "document.activeElement.dataset"


def press_until(page, key, condition):
    for _ in range(40):
        if page.evaluate(condition):
            return page.keyboard.press("Enter")
        page.keyboard.press(key)
    raise AssertionError(f"{key} never gets to where {condition}")


def by_keyboard(page, action):
    assert page.evaluate("document.activeElement !== document.body"), "The focus was lost."
    if key := KEYS.get(action.split()[0]):
        page.keyboard.press(key)
    else:
        press_until(page, "ArrowRight", f"{FOCUSED}.action === '{action}'")


@pytest.mark.parametrize("game", slow_but(GAMES, "three-cats-showdown"))
def test_a_whole_game_by_keyboard_alone(page, game):
    page.wait_for_selector("[data-quick-play]")
    press_until(page, "Tab", f"{FOCUSED}.quickPlay === '{game}'")
    play_out(page, by_keyboard)
    assert any(re.search("wins? the round", line) for line in announced(page))
    page.keyboard.press("n")
    expect(page.locator(".result")).to_have_count(0)


def test_cards_and_players_are_named_in_the_accessibility_tree(page, stage):
    table = stage.open("cats")
    view = table.game.view(table.host.seat)
    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    named = [(node["role"]["value"], node["name"]["value"]) for node in tree if "name" in node]
    card = r"\w+ of (clubs, black|spades, black|hearts, red|diamonds, red)"
    buttons = [name for role, name in named if role == "button"]
    playable = [name for name in buttons if re.fullmatch(f"Play the {card}", name)]
    assert len(playable) == len(view.legal_moves) - 1
    assert len(playable) + sum(bool(re.fullmatch(card, name)) for name in buttons) == len(view.hand)
    assert any(re.fullmatch(rf"The top card is the {card}\.", name) for _, name in named)
    assert ("image", f"{view.hand_sizes[1]} cards") in named


def test_each_event_and_each_turn_is_announced_once(page, stage):
    table = stage.open("rummy-draw")
    me = table.host
    events = len(table.game.view(me.seat).events)
    assert announced(page)[1:] == ["Your turn.", "Draw a card, or take the discard."]

    page.keyboard.press("d")
    expect(page.locator(".hand button")).to_have_count(6)
    page.locator(".hand [data-action]").first.press("Enter")
    expect(page.locator(".hand button")).to_have_count(5)
    while (person := table.waiting_for()[0]) is not me:
        stage.act(person, plays(table, person)[0])
        stage.clients[person.id].close()  # So the page gets the same position again.
        stage.clients[person.id].connect()
        stage.deliver()
    assert next_action(page) == "draw"
    expect(page.locator(".hand button").first).to_be_focused()

    lines = announced(page)[3:]
    assert lines.count("Your turn.") == 1
    told = [line for line in lines if re.search(r" (draws?|discards?|are shuffled) ", line)]
    assert len(told) == len(table.game.view(me.seat).events) - events


def test_a_key_reads_the_table_and_keys_can_be_turned_off(page, stage):
    stage.open("cats-seven")
    page.keyboard.press("r")
    read = announced(page)[-1]
    for fact in "Your turn.", "The top card is the Ace", "A penalty of", "You hold", "Goyo holds":
        assert fact in read

    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Last card!")
    page.get_by_role("switch", name="Sound").check()
    page.get_by_role("switch", name="Single-key shortcuts").uncheck()
    button(page, "Close").click()
    page.keyboard.press("r")
    assert announced(page).count(read) == 1
    expect_phase(page, "playing")
