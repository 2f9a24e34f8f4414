"""Every language has every text, with the right placeholders and plural forms."""

import re

import pytest
from babel import Locale

from tresgatos import GAMES
from tresgatos.locales import PLACEHOLDER, language, languages

ENGLISH = language("en").texts
every_language = pytest.mark.parametrize("code", languages())


def forms(text):
    return list(text.values()) if isinstance(text, dict) else [text]


def sentences(texts):
    """All but the rules pages, which are lists of sections."""
    return {key: text for key, text in texts.items() if not isinstance(text, list)}


def base(table):
    """A language may add a word table in another case: ``ranks-genitive`` beside ``ranks``."""
    return table if not table or members(ENGLISH, table) else table.rpartition("-")[0]


def members(texts, table):
    return {key.removeprefix(f"{table}.") for key in texts if key.startswith(f"{table}.")}


def placeholders(form):
    return {(name, base(table)) for name, table in PLACEHOLDER.findall(form)}


@every_language
def test_no_text_is_missing_and_none_is_left_over(code):
    texts = language(code).texts
    assert sorted(ENGLISH.keys() - texts.keys()) == []
    used = {
        table
        for text in sentences(texts).values()
        for form in forms(text)
        for _, table in PLACEHOLDER.findall(form)
        if table not in ("", "card")
    }
    for table in used:
        assert members(texts, table) == members(ENGLISH, base(table)) != set(), table
    assert [key for key in texts.keys() - ENGLISH.keys() if key.split(".")[0] not in used] == []


@every_language
def test_placeholders_are_those_of_the_english_text(code):
    count = {("count", "")}
    for key, english in sentences(ENGLISH).items():
        wanted = set().union(*map(placeholders, forms(english)))
        text = language(code).texts[key]
        if isinstance(text, dict):
            assert isinstance(english, dict) or wanted >= count, key
        for form in forms(text):
            assert not re.search("[{}]", PLACEHOLDER.sub("", form)), key
            # A plural form may spell its number out, as in "a card".
            optional = count if isinstance(text, dict) or isinstance(english, dict) else set()
            assert placeholders(form) | optional == wanted | optional, key


@every_language
def test_a_plural_has_each_form_that_the_language_uses(code):
    needed = {Locale.parse(code).plural_form(count) for count in range(200)} | {"other"}
    for key, text in language(code).texts.items():
        assert not isinstance(text, dict) or text.keys() == needed, key


@every_language
def test_the_rules_pages_have_the_same_rulings_and_examples(code):
    def shape(part):
        if isinstance(part, list):
            return list(map(shape, part))
        if not isinstance(part, dict):
            return part
        words = ("text", "title")
        return [(k, PLACEHOLDER.findall(v) if k in words else shape(v)) for k, v in part.items()]

    for key in ENGLISH.keys() - sentences(ENGLISH).keys():
        assert shape(language(code).texts[key]) == shape(ENGLISH[key]), key


@pytest.mark.parametrize("game", GAMES)
def test_each_house_rule_changes_its_rules_page(game):
    def page(rules):
        return str(language("en").rules_page(game, rules))

    for rule in GAMES[game].house_rules:
        assert page({rule.name: not rule.default if rule.switch else rule.most}) != page({})


def test_a_rules_page_tells_the_game_as_it_is_played():
    changed = {"hand_size": 4, "last_card_call": False, "play_for_places": True}
    sections = language("en").rules_page("three-cats", changed)
    assert "“Last card!”" not in [section["title"] for section in sections]
    text = " ".join(item["text"] for section in sections for item in section["items"])
    assert "a hand of 4" in text
    assert "seven cards" not in text
    assert "takes the next place" in text
    assert "wins the round at once" not in text


@pytest.mark.parametrize(
    ("count", "ending"), [(2, "2 карты"), (5, "5 карт"), (11, "11 карт"), (21, "21 карту")]
)
def test_russian_counts_take_their_three_forms(count, ending):
    assert language("ru").say("event.drew", name="Аня", count=count).endswith(f"{ending}.")


def test_card_indices_follow_the_language():
    assert [language("ru").card(card) for card in ("JH", "QS", "KD", "AC", "TC")] == [
        "В♥",
        "Д♠",
        "К♦",
        "Т♣",
        "10♣",
    ]


def test_a_name_that_looks_like_a_placeholder_stays_as_typed():
    assert language("en").say("event.passed", name="{count}") == "{count} passes."
