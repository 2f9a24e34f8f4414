import pytest

from tresgatos import GAMES, SetupError, new_bot, new_game, sentence
from tresgatos.bots.coach import hint


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("lang", ["en", "es", "ru"])
def test_events_and_hints_read_alike_as_values_and_as_data(name, lang):
    game, bot = new_game(name, 2, seed=3), new_bot("easy", 1)
    advice = hint(game.view(game.turn))
    sent = {"type": "hint", "move": str(advice.move), "phrase": advice.reason.to_dict()}
    assert sentence(advice.reason, lang) in sentence(advice, lang) == sentence(sent, lang)
    while not game.over:
        game.play(game.turn, bot.choose(game.view(game.turn)))
    for event in game.view(0).events:
        said = sentence(event, lang, names=["Ana", "Boris"], you=0)
        assert said == sentence(event.to_dict(), lang, names=["Ana", "Boris"], you=0)
        assert "{" not in said
        assert "Ana" not in said
        assert (said == sentence(event, names=["Ana", "Boris"], you=0)) == (lang == "en")


@pytest.mark.parametrize("arguments", [("hello",), ({"key": "no", "values": {}},), ({}, "fr")])
def test_what_has_no_sentence_is_refused(arguments):
    with pytest.raises(SetupError, match="There is no"):
        sentence(*arguments)
