"""What the browser remembers."""

import json
from pathlib import Path

from playwright.sync_api import expect

from web.playing import button, hand
from web.staging import CODE, my_turn, revisit, table_at
from web.test_screens import speak

#: Taken from the first release's page after a quick game, and one of pass and play in mid-round.
FIRST_RELEASE = Path(__file__).parent / "samples" / "first-release-storage.json"


def test_what_the_first_release_kept_opens_whole(page, stage, request):
    request.addfinalizer(lambda: speak(page, "en"))
    table = stage.open(table_at("three-cats", my_turn, 2))
    text = FIRST_RELEASE.read_text(encoding="utf-8")
    places = json.loads(json.loads(text)["tresgatos.tables"])
    ((code, place),) = [each for each in places.items() if not each[1]["over"]]
    # The sample's server is long gone, so its table and its two seats become the stage's.
    text = text.replace(code, CODE)
    for token, client in zip(place["tokens"], stage.clients.values(), strict=True):
        text = text.replace(token, client.token)
    revisit(page, "/")
    start = """async (kept) => {
      Object.assign(localStorage, kept);
      await (await import("/web/texts.js")).loadLanguage();
    }"""
    page.evaluate(start, json.loads(text))

    expect(page.get_by_label("Experto")).to_be_checked()
    page.get_by_role("link", name=CODE).click()
    button(page, "Soy Ana: ver mis cartas").click()
    assert set(hand(page)) == {card.name for card in table.game.view(table.host.seat).hand}
    kept = json.loads(page.evaluate("localStorage['tresgatos.tables']"))
    assert len(kept) == len(places)
    assert len(kept[CODE]["tokens"]) == 2
    assert kept[CODE]["promise"] == place["promise"]


def test_quick_games_push_out_only_other_quick_games(page):
    script = """async () => {
      const { remember, places } = await import("/web/storage.js");
      remember("FRIENDS", { tokens: ["a"], over: true });
      remember("KEPT", { tokens: ["b"], quick: true, kept: true });
      for (let n = 0; n < 100; n++) remember(`QUICK${n}`, { tokens: ["c"], quick: true });
      return places().map(([code]) => code);
    }"""
    assert set(page.evaluate(script)) == {"FRIENDS", "KEPT", *(f"QUICK{n}" for n in range(70, 100))}


def test_home_lists_kept_tables_first_and_says_where_it_is_your_turn(page):
    now = {
        "KEPT": {"kept": True, "title": "Sundays", "over": True, "waiting": []},
        "MINE": {"waiting": [3]},
        "THEIRS": {"waiting": [0]},
        "ENDED": {"over": True, "waiting": []},
    }
    usual = {"game": "three-cats", "kept": False, "title": None, "over": False}
    page.route(
        "**/api/tables/*",
        lambda route: route.fulfill(json=usual | now[route.request.url.rpartition("/")[2]]),
    )
    place = {"game": "tres-y-dos", "tokens": ["x"], "you": [3]}
    revisit(page, "/", {code: place | {"seen": seen} for seen, code in enumerate(now)})
    rows = page.get_by_role("region", name="Your tables").get_by_role("link")
    expect(rows).to_contain_text(["Sundays", "MINE", "THEIRS"])
    expect(rows).to_have_count(3)
    expect(rows.filter(has_text="Your turn")).to_contain_text("MINE")
