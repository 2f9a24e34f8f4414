"""Who is called "you", how names are listed, and what is shown where a text is missing."""

import json
import re

import pytest
from stories import play, showdown

from tresgatos import GAMES
from tresgatos.locales import for_onlooker, language, languages

#: Pronouns, and the verb forms in which the coach addresses a player.
YOU = {
    "en": r"\byour?\b",
    "es": r"\b(t[uú]s?|te|has|tienes|puedes|ganas|quedas|juegas|botas|robas|podrás|quédate)\b",
    "ru": r"\b(вы|ва[мс]|ваш\w*|\w+[йи]те)\b",
}


@pytest.mark.parametrize("code", YOU)
def test_no_reason_says_you_to_an_onlooker(code):
    texts = language(code).texts
    reasons = [key for key in texts if key.startswith("coach.")]
    told = [str(texts[for_onlooker({"key": key, "values": {}})["key"]]) for key in reasons]
    assert [text for text in told if re.search(YOU[code], text, re.IGNORECASE)] == []


def test_a_reason_inside_another_is_also_put_for_an_onlooker():
    reason = {"key": "coach.cats.shed", "values": {"count": 2}}
    other = {"key": "coach.move.draw", "values": {}}
    told = for_onlooker({"key": "coach.tied", "values": {"reason": reason, "other": other}})
    assert language("en").say(told["key"], **told["values"]) == (
        "It brings the hand down to 2 cards. The chances are about the same after drawing."
    )


@pytest.mark.parametrize("code", YOU)
def test_a_review_says_you_only_to_the_seat_that_asked(call, saved, code):
    game = showdown(hands=["AC AD AH AS 2C", "3C 4D 6H 8S 9C"], community="KD 7H 5S")
    play(game, "1 show 3C 4D 5S 6H 7H", "0 show AC 2C KD 7H 5S")
    review = ("review", saved(game), "--lang", code)
    assert not re.search(YOU[code], call(*review).stdout, re.IGNORECASE)
    assert re.search(YOU[code], call(*review, "--seat", 0).stdout, re.IGNORECASE)


@pytest.mark.parametrize(
    "listed",
    ["Ana e Isabel", "Ana e Hilda", "Ana e Íñigo", "Ana y Hierro", "Ana y Yolanda", "Isabel y Ana"],
)
def test_the_spanish_and_follows_the_next_sound(listed):
    said = language("es").say("terminal.plain.here", names=["Luz y Iris", *listed.split()[::2]])
    assert said.endswith(f"Luz y Iris, {listed}.")


@pytest.mark.parametrize("name", GAMES)
def test_a_game_whose_texts_are_not_written_yet_can_be_played(call, monkeypatch, name):
    its_own = (
        *("game.", "tagline.", "house-rule.", f"rules.{name}", "event.", "illegal.", "unreadable."),
        *("terminal.move.play", "terminal.word.play", "coach.move.", "coach.cats.", "coach.tres."),
    )
    for each in map(language, languages()):
        kept = {key: text for key, text in each.texts.items() if not key.startswith(its_own)}
        monkeypatch.setattr(each, "texts", kept)
    typed = f"rules\n{name}\n" + "1\n" * 4 + "hint\nrules\nlog\nplay 2c 2d\ntake\nscore\n"
    shown = call("play", "--seed", 1, "--save", "game.json", typed=typed).stdout
    assert f"] {name}\n" in shown
    assert name in call("verify", "game.json").stdout
    assert name in call("replay", "game.json").stdout
    assert json.loads(call("review", "game.json", "--json").stdout)["decisions"]
    assert name in call("play", name, "--players", 99, code=2).stderr
    rules = call("rules", name).stdout
    assert all(f"{rule}: " in rules for rule in GAMES[name].rules)
