"""Single moments at the table."""

import pytest
from playwright.sync_api import expect

from serving import until
from web.playing import button, control, hand, next_action
from web.staging import POSITIONS, Stage


def stage(page, url, position):
    return Stage(page, url, POSITIONS[position]())


def sent(page, scene, kind):
    page.evaluate("0")  # Lets Playwright hand over what the page has sent.
    return [message for message in scene.sent if message["type"] == kind]


def test_the_page_offers_just_the_servers_moves_and_says_why_not_another(device, url):
    page = device()
    table = stage(page, url, "cats").table
    expect(page).to_have_title("● Your turn · Three Cats · Tres Gatos")
    offered = page.locator("[data-action]").evaluate_all("all => all.map((c) => c.dataset.action)")
    assert sorted(offered) == sorted(table.plays(table.host))
    page.locator(".hand button:not([data-action])").first.click(force=True)
    expect(page.locator(".banner")).to_contain_text("doesn't match")


def test_a_finger_lifts_a_card_before_it_plays_it(device, url):
    page = device(has_touch=True)
    scene = stage(page, url, "cats")
    action = next_action(page)
    control(page, action).tap()
    expect(page.locator(".banner")).to_contain_text("again")
    assert sent(page, scene, "act") == []
    control(page, action).tap()
    expect(page).to_have_title("Three Cats · Tres Gatos")
    assert [message["action"] for message in sent(page, scene, "act")] == [action]


def test_the_card_just_taken_is_marked_and_ranks_lie_together(device, url):
    page = device()
    table = stage(page, url, "rummy-discard").table
    taken = table.game.view(table.host.seat).taken
    marked = page.get_by_role("button", name="just taken")
    expect(marked.locator("[data-card]")).to_have_attribute("data-card", taken.name)
    expect(marked).to_be_disabled()
    ranks = [card[0] for card in hand(page)]
    assert ranks == sorted(ranks, key=lambda rank: (-ranks.count(rank), ranks.index(rank)))


def test_five_cards_are_named_as_they_are_picked(device, url):
    page = device()
    table = stage(page, url, "showdown").table
    view = table.state_for(table.host)["view"]
    move, combination = view["legal_moves"][0], view["combinations"][0]
    for card in move.split()[1:]:
        expect(page.locator(".community")).to_contain_text("more card")
        page.locator(f"button:has([data-card='{card}'])").click()
    name = combination.replace("-", " ").capitalize()
    expect(page.get_by_role("main").get_by_role("status")).to_have_text(name)
    expect(button(page, "Show these")).to_have_attribute("data-action", move)


def test_the_cut_is_where_the_slider_stands(device, url):
    page = device()
    table = stage(page, url, "cut").table
    page.get_by_role("slider").fill("7")
    button(page, "Cut 7 cards").click()
    expect(page.locator(".hand")).to_be_visible()
    assert table.game.setup.cut == 7


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_the_player_would_rather_not(device, url, motion, flies):
    page = device(reduced_motion=motion)
    stage(page, url, "cats")
    page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flown = [];
      Element.prototype.animate = function (...flight) {
        flown.push(this.dataset.card);
        return animate.apply(this, flight);
      };
    }""")
    action = next_action(page)
    control(page, action).click()
    card = action.split()[1]
    expect(page.locator(f".stack [data-card='{card}']")).to_be_visible()
    assert (card in page.evaluate("flown")) == flies


@pytest.mark.parametrize("alarm", ["wake", "heartbeat"])
def test_a_move_sent_down_a_dead_socket_is_sent_again_under_its_id(device, url, alarm):
    page = device()
    page.clock.install()
    scene = stage(page, url, "cats")
    lost = []
    scene.socket.on_message(lambda text: lost.append(text))
    action = next_action(page)
    control(page, action).click()
    until(lambda: page.evaluate("1") and any(action in text for text in lost))
    if alarm == "wake":
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    else:
        page.clock.run_for(15_000)
    [again] = until(lambda: sent(page, scene, "act"))
    assert again["action"] == action
    assert any(again["id"] in text for text in lost)
    expect(page.locator(f".stack [data-card='{action.split()[1]}']")).to_be_visible()
