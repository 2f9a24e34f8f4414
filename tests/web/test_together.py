"""Several people at one table, and all that can come between them."""

import re

from playwright.sync_api import expect
from serving import Server, until

from web.playing import (
    announced,
    button,
    choose,
    click,
    control,
    hand,
    join,
    next_action,
    open_table,
    play_out,
    set_up,
)
from web.proxy import sub_path
from web.staging import HOST, revisit


def test_two_people_play_through_a_reload_and_a_restart(device, errors, tmp_path):
    with Server(tmp_path, "--public-url", f"http://{HOST}", "--away-after", "600") as server:
        url = f"http://{HOST}:{server.port}"
        ana, boris = device(), device()
        ana.goto(url)
        link = open_table(ana, "Ana", "Three Cats Showdown")
        assert re.fullmatch(rf"http://{HOST}/t/\w+", link)
        qr = ana.get_by_role("img", name="QR code")
        until(lambda: qr.evaluate("image => image.naturalWidth"))
        join(boris, link.replace(f"http://{HOST}", url), "<b>x</b>")
        expect(ana.locator(".people")).to_contain_text("<b>x</b>")
        control(ana, "start").click()

        next_action(boris)
        cards = hand(boris)
        boris.reload()
        next_action(boris)
        assert hand(boris) == cards

        server.kill()
        for page in ana, boris:
            expect(page.get_by_text("Reconnecting…")).to_be_visible()
            expect(page.locator("[data-action]")).to_have_count(0)
        server.start()
        button(boris, "React").click()
        next_action(boris)
        next_action(ana)
        button(boris, "Well played!").click()
        until(lambda: "<b>x</b>: Well played!" in announced(ana))
        assert hand(boris) == cards

        ana.locator(".hand button").first.click()
        click(boris, next_action(boris))
        expect(ana.locator(".opponents")).to_contain_text("Ready")
        expect(ana.get_by_role("button", pressed=True)).to_have_count(1)
        play_out(ana)
        expect(boris.get_by_text("Waiting for Ana to carry on.")).to_be_visible()
        assert ana.locator("b").count() == 0
    errors[:] = [error for error in errors if "WebSocket connection" not in error]


def test_the_host_looks_after_a_lost_phone_from_behind_a_sub_path(device, server):
    with sub_path(server.port, "/cards") as port:
        url = f"http://{HOST}:{port}/cards/"
        ana, boris = device(), device()
        ana.goto(url)
        link = open_table(ana, "Ana", "Three Cats Showdown")
        expect(ana.get_by_text("start it again with --lan")).to_be_visible()
        assert link.startswith(url)

        boris.goto(url)
        boris.get_by_label("Have a table code?").fill(f" {link.rpartition('/')[2].lower()} ")
        boris.keyboard.press("Enter")
        boris.get_by_label("Your name").fill("Boris")
        button(boris, "Take a seat").click()
        control(ana, "start").click()
        next_action(boris)
        boris.goto("about:blank")

        button(ana, "Show best five").click()
        expect(button(ana, "Let a bot play for Boris")).to_be_visible()
        button(ana, "Players").click()
        ana.get_by_role("listitem").filter(has_text="Boris").get_by_text("Move to another").click()
        seat = ana.get_by_label("Link to the seat").input_value()
        button(ana, "Copy").click()
        expect(button(ana, "Copy")).to_have_attribute("data-done", "Copied")
        button(ana, "Close").click()
        expect(ana.get_by_text("Ana is moving the seat of Boris")).to_be_visible()

        boris = device()
        boris.goto(seat)
        expect(boris.get_by_text("gets its seat at the next deal")).to_be_visible()
        assert hand(boris) == []
        button(ana, "Let a bot play for Boris").click()
        control(ana, "rematch").click()
        next_action(boris)
        assert len(hand(boris)) == 5
        expect(ana.get_by_text("Ana is moving")).to_have_count(0)
        assert boris.url == link

        revisit(boris, link)
        boris.get_by_role("link", name="Just watch").click()
        expect(boris.get_by_text("You are watching this table.")).to_be_visible()
        assert hand(boris) == []


def test_one_device_is_passed_round_with_the_cards_covered(page):
    set_up(page, "Pass and play", "Three Cats Showdown", 3)
    choose(page, "Seats for bots", 1)
    choose(page, "Wins that end the match", 2)
    page.get_by_text("House rules").click()
    page.get_by_label("Cards each player may exchange").select_option("1")
    page.get_by_label("Name of player 1").fill("Ana")
    page.get_by_label("Name of player 2").fill("Boris")
    button(page, "Start the game").click()

    hands = {}
    for verb in "pass", "pass", "show", "show":
        ready = page.get_by_role("button", name="show my cards")
        name = ready.inner_text()
        expect(page.locator("[data-card], [data-action]")).to_have_count(0)
        assert not any("You are dealt" in line for line in announced(page))
        ready.click()
        action = next_action(page)
        assert action.startswith(verb)
        assert hands.setdefault(name, hand(page)) == hand(page)
        click(page, action)
    ana, boris = hands.values()
    assert not set(ana) & set(boris)
    control(page, "next-round").click()
    expect(page.get_by_role("heading", name="Pass the device to")).to_be_visible()


def test_a_guest_may_leave_and_a_wrong_code_says_so(page, device, errors):
    ana, boris = page, device()
    join(boris, open_table(ana, "Ana", "Three Cats", 3), "Boris")
    control(ana, "add-bot expert").click()
    expect(boris.locator(".people")).to_contain_text("Bot: Expert")
    button(ana, "Players").click()
    button(ana, "Move to another device").click()
    expect(ana.get_by_label("Link to the seat")).to_be_visible()
    button(ana, "Close").click()  # The link goes unused, so the seat must still be here.
    control(boris, "leave").click()
    expect(ana.get_by_text("Waiting for 1 more player.")).to_be_visible()
    expect(control(ana, "add-bot easy")).to_be_enabled()

    boris.get_by_label("Have a table code?").fill("NOSUCH")
    button(boris, "Join").click()
    expect(boris.get_by_role("alert")).to_have_text("There is no table with that code.")
    assert "404" in errors.pop()
