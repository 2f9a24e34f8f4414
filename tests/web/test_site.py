"""The static site, opened once and then played with its host stopped."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from serving import Server

import tresgatos
from tresgatos.offline.site import write_site
from web import test_games
from web.playing import button, click, control, expect_phase, hand, next_action, play_out
from web.staging import viewport
from web.static_site import StaticHost, runtime, wait_until_installed

pytestmark = pytest.mark.slow

BACKUP = Path(__file__).parents[1] / "offline" / "samples" / "backup-1.json"
#: Starting Python takes seconds of processor time, and much longer on a busy machine.
RUNTIME_MS = 60_000


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    host = StaticHost(tmp_path_factory.mktemp("site"))
    write_site(host.folder, runtime(), bot_delay=0)
    yield host.start()
    host.stop()


def new_phone(chromium, console, **options):
    phone = chromium.new_context(viewport=viewport("small"), reduced_motion="reduce", **options)
    phone.set_default_timeout(RUNTIME_MS)
    phone.on("console", lambda line: line.type == "error" and console.append(line.text))
    phone.on("weberror", lambda error: console.append(error.error.stack))
    return phone


@pytest.fixture(scope="module")
def installed(chromium, console, host):
    """A phone that has been to the site once."""
    with new_phone(chromium, console) as phone:
        requests = []
        phone.on("request", lambda request: requests.append(request.url))
        page = phone.new_page()
        page.goto(host.start().url)
        wait_until_installed(page)
        assert host.asked.count("/cards/runtime/pyodide.asm.wasm") == 1
        yield page
        assert all(url.removeprefix("blob:").startswith(host.url[:-7]) for url in requests)


@pytest.fixture
def page(installed, host):
    """That phone at the home page, with no signal."""
    host.stop()
    installed.evaluate(
        """() => {
          history.pushState(null, "", location.pathname);
          dispatchEvent(new PopStateEvent("popstate"));
        }"""
    )
    return installed


@pytest.fixture
def newcomer(chromium, console, host):
    host.start()
    with new_phone(chromium, console) as phone:
        yield phone.new_page()


def quick_play(page, game="three-cats"):
    page.locator(f'[data-quick-play="{game}"]').click()
    return next_action(page)


def open_backup(page):
    button(page, "Language and settings").click()
    button(page, "Back up or move your games").click()


def import_file(page, path):
    with page.expect_file_chooser() as chooser:
        button(page, "Open a saved file").click()
    chooser.value.set_files(path)


@pytest.mark.parametrize("game", tresgatos.GAMES)
def test_a_match_is_played_through_a_reload_and_its_record_is_true(page, game):
    while (action := quick_play(page, game)) == "finished":  # A bot was dealt a Tres y Dos.
        page.get_by_role("link", name="Home").click()
    held = hand(page)
    page.reload()
    assert (next_action(page), hand(page)) == (action, held)
    play_out(page)
    test_games.check_and_keep(page, game)


def test_the_coach_lights_a_move_and_reviews_the_round(page):
    test_games.test_the_coach_lights_a_move_and_reviews_the_round(page)


def test_a_round_against_the_master_has_hints_and_a_lesson(page):
    test_games.test_a_round_against_the_master_has_hints_and_a_lesson(page)
    page.evaluate("localStorage.removeItem('tresgatos.settings')")  # The other tests share it.
    page.reload()


def test_nothing_that_needs_a_server_is_offered(page):
    expect(page.get_by_text("tresgatos serve --lan")).to_be_visible()
    expect(button(page, "Play with friends")).to_have_count(0)
    expect(page.get_by_label("Have a table code?")).to_have_count(0)
    expect(page.get_by_role("link", name="TV")).to_have_count(0)
    quick_play(page)
    button(page, "Players").click()
    page.get_by_role("button", name="More for").first.click()
    expect(control(page, "sit-out")).to_be_visible()
    for words in "Invite", "another device", "Lock", "watchers":
        expect(page.get_by_role("dialog")).not_to_contain_text(words)


ROUNDS = """
import json, tresgatos
records = []
for name in tresgatos.GAMES:
    for seed in range(2):
        game = tresgatos.new_game(name, 5, seed=seed)
        bots = [tresgatos.new_bot(level, seed) for level in tresgatos.LEVELS]
        while not game.over:
            game.play(game.turn, bots[game.turn].choose(game.view(game.turn)))
        records.append(game.record().dumps())
answer = json.dumps(records)
"""


def test_the_browser_deals_and_plays_as_cpython_does(page, host):
    # This file has none of the page's limits on WebAssembly.
    with page.context.new_page() as blank:
        blank.route("**/favicon.ico", lambda route: route.fulfill())
        blank.goto(f"{host.url}runtime/settings.json")
        script = """async (source) => {
          const { startPython } = await import("../web/offline/python.js");
          const settings = await (await fetch("settings.json")).json();
          const routes = await startPython({ ...settings, installed: true }, () => {});
          const builtins = routes.__builtins__, names = builtins.get("dict")();
          builtins.get("exec")(source, names);
          return names.get("answer");
        }"""
        in_browser = blank.evaluate(script, ROUNDS)
    here = {}
    exec(ROUNDS, here)
    assert json.loads(in_browser) == here["records"]


def test_a_tutorial_and_a_record_file_open(page, tmp_path):
    game = tresgatos.new_game("three-cats", seed=1)
    game.play(game.turn, "draw")
    (tmp_path / "round.json").write_text(game.record().dumps(), "utf-16")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="record").click()
    chooser.value.set_files(tmp_path / "round.json")
    expect(page.get_by_role("dialog").get_by_role("slider")).to_have_attribute("max", "1")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Learn").first.click()
    button(page, "Deal me in").click()
    expect(page.locator("[data-card]").first).to_be_visible()


def test_two_tabs_play_one_round_between_them(page):
    quick_play(page)
    with page.context.new_page() as other:
        other.goto(page.url)
        next_action(other)
        # Each tab presses whatever it is offering, so that their moves cross.
        press = """() => setInterval(() => {
          if (document.body.dataset.phase !== "playing") return;
          const open = (verb) => document.querySelector(`[data-action^="${verb}"]`);
          ["last-card", "play", "pass", "draw"].map(open).find(Boolean)?.click();
        }, 30)"""
        timers = [tab.evaluate(press) for tab in (page, other)]
        for tab in (page, other):
            expect_phase(tab, "finished")
        page.evaluate("clearInterval", timers[0])
        records = [test_games.downloaded_record(tab) for tab in (page, other)]
    assert records[0].dumps() == records[1].dumps()
    assert records[0].replay().over


def test_games_move_to_another_device_in_a_file(page, newcomer, host, tmp_path):
    action, held = quick_play(page), hand(page)
    table = page.url
    open_backup(page)
    with page.expect_download() as download:
        button(page, "Save to a file").click()

    newcomer.goto(host.url)
    open_backup(newcomer)
    for text, sentence in [
        (download.value.path().read_text("utf-8")[:-9], "is damaged"),
        ('{"tresgatos-backup": 1, "settings": {}, "places": {}, "tables": [7]}', "is damaged"),
        ('{"tresgatos-backup": 2}', "newer version"),
    ]:
        (tmp_path / "bad.json").write_text(text, "utf-8")
        import_file(newcomer, tmp_path / "bad.json")
        expect(newcomer.get_by_role("alert")).to_contain_text(sentence)
    # As editors on Windows save it.
    edited = [tmp_path / encoding for encoding in ("utf-8-sig", "utf-16")]
    for file in edited:
        file.write_text(BACKUP.read_text("utf-8"), file.name, newline="\r\n")
    for file in (edited[0], download.value.path(), edited[1], BACKUP):
        import_file(newcomer, file)
        tables = len(json.loads(file.read_bytes())["tables"])
        expect(newcomer.get_by_text(f"Tables in the file: {tables}.")).to_be_visible()
        import_file(newcomer, tmp_path / "bad.json")
        expect(newcomer.get_by_role("alert")).to_be_visible()
    newcomer.goto(table)
    assert (next_action(newcomer), hand(newcomer)) == (action, held)
    newcomer.goto(f"{host.url}#table={json.loads(BACKUP.read_bytes())['tables'][0]['code']}")
    expect_phase(newcomer, "playing")
    play_out(newcomer)


def sabotage(host, tmp_path, script):
    """A copy of the site whose worker runs *script* first."""
    copy = StaticHost(tmp_path)
    shutil.copytree(host.folder, copy.folder)
    path = copy.folder / "web" / "offline" / "database.js"
    path.write_text(script + path.read_text("utf-8"), "utf-8")
    return copy.start()


@pytest.mark.parametrize("refuses", ["IDBFactory.prototype.open", "IDBObjectStore.prototype.put"])
def test_play_goes_on_when_storage_is_forbidden_or_full(newcomer, host, tmp_path, refuses):
    copy = sabotage(host, tmp_path, f"{refuses} = () => {{ throw new DOMException(); }};")
    newcomer.goto(copy.url)
    quick_play(newcomer, "three-cats-showdown")
    expect(newcomer.get_by_text("isn't saving the game")).to_be_visible()
    play_out(newcomer)
    assert test_games.downloaded_record(newcomer).replay().over
    copy.stop()


def test_a_runtime_that_does_not_come_or_does_not_run_gets_a_sentence(
    newcomer, host, tmp_path, errors
):
    copy = sabotage(host, tmp_path, "")
    compiled = copy.folder / "runtime" / "pyodide.asm.wasm"
    compiled.unlink()
    newcomer.goto(copy.url)
    newcomer.locator('[data-quick-play="three-cats"]').click()
    expect(newcomer.get_by_role("alert")).to_contain_text("couldn't finish loading")
    compiled.write_bytes(b"\0asm of a kind that this browser doesn't know")
    newcomer.locator('[data-quick-play="three-cats"]').click()
    expect(newcomer.get_by_role("alert")).to_contain_text("can't run the game by itself")
    errors.clear()
    copy.stop()


def test_a_new_version_is_taken_whole_and_between_games(newcomer, host, tmp_path, monkeypatch):
    copy = StaticHost(tmp_path)
    write_site(copy.folder, runtime(), bot_delay=0)
    newcomer.goto(copy.start().url)
    action, held = quick_play(newcomer), hand(newcomer)
    table = newcomer.url
    wait_until_installed(newcomer)
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => installing.addEventListener("statechange", done));
      return installing.state;
    }"""

    texts = copy.folder / "locales" / "en.json"
    old = texts.read_bytes()
    monkeypatch.setitem(tresgatos.locales.language("en").texts, "web.home.welcome", "Mark two")
    write_site(copy.folder, runtime(), bot_delay=0)
    new = texts.read_bytes()
    texts.write_bytes(old)  # The upload is only half done.
    # http.server tells versions apart by the second in which they were written.
    newcomer.wait_for_timeout(1000)
    assert newcomer.evaluate(update) == "redundant"
    texts.write_bytes(new)
    copy.asked.clear()
    assert newcomer.evaluate(update) == "installed"
    assert set(copy.asked) == {"/cards/service-worker.js", "/cards/locales/en.json"}

    newcomer.reload()
    next_action(newcomer)
    assert "Mark two" not in newcomer.evaluate("fetch('locales/en.json').then((it) => it.text())")
    newcomer.get_by_role("link", name="Home").click()
    expect(newcomer.get_by_text("Mark two")).to_be_visible(timeout=RUNTIME_MS)
    copy.stop()
    newcomer.goto(table)
    assert (next_action(newcomer), hand(newcomer)) == (action, held)


def test_a_server_with_a_runtime_leaves_games_against_bots_on_the_phone(newcomer, tmp_path, errors):
    flags = ("--bot-delay", "0", "--runtime", runtime())
    with Server(tmp_path, *flags) as server:
        newcomer.goto(server.url)
        quick_play(newcomer)
        assert "/t/" in newcomer.url  # Nobody waited for the runtime.
        wait_until_installed(newcomer)
        newcomer.get_by_role("link", name="Home").click()
        click(newcomer, quick_play(newcomer))
        server.kill()
        newcomer.reload()
        play_out(newcomer)
        expect(control(newcomer, "rematch")).to_be_enabled()

        server.flags = []
        server.start()
        newcomer.goto(server.url)
        expect(newcomer.locator('meta[name="runtime"]')).to_have_count(0)
        assert not newcomer.evaluate("navigator.serviceWorker.getRegistration()")
        newcomer.close()
    errors.clear()
