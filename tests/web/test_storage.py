"""What the browser remembers."""

import json
from pathlib import Path

from playwright.sync_api import expect

from web.playing import button, hand
from web.staging import CODE, Stage, my_turn, table_at

#: Taken from the first release's page after a quick game, and one of pass and play in mid-round.
FIRST_RELEASE = Path(__file__).parent / "samples" / "first-release-storage.json"


def test_what_the_first_release_kept_opens_whole(device, url):
    page = device()
    stage = Stage(page, url)
    table = stage.open(table_at("three-cats", my_turn, 2))
    text = FIRST_RELEASE.read_text(encoding="utf-8")
    places = json.loads(json.loads(text)["tresgatos.tables"])
    ((code, place),) = [each for each in places.items() if not each[1]["over"]]
    # The sample's server is long gone, so its table and its two seats become the stage's.
    text = text.replace(code, CODE)
    for token, client in zip(place["tokens"], stage.clients.values(), strict=True):
        text = text.replace(token, client.token)
    page.route(f"**/api/tables/{CODE}", lambda route: route.fulfill(json=stage.describe()))
    page.evaluate("kept => Object.assign(localStorage, kept)", json.loads(text))
    page.goto(url)

    expect(page.get_by_label("Experto")).to_be_checked()
    page.get_by_role("link", name=CODE).click()
    button(page, "Soy Ana: ver mis cartas").click()
    assert set(hand(page)) == {card.name for card in table.game.view(table.host.seat).hand}
    kept = json.loads(page.evaluate("localStorage['tresgatos.tables']"))
    assert len(kept) == len(places)
    assert len(kept[CODE]["tokens"]) == 2
    assert kept[CODE]["promise"] == place["promise"]
