"""What a typed line means: a number, bare cards, notation, or the same in the reader's words."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress

from tresgatos.cards import RANKS, SUITS, parse_card
from tresgatos.errors import UnreadableMove, quoted
from tresgatos.locales import SUIT_SIGNS
from tresgatos.terminal.options import Problem
from tresgatos.terminal.scene import Scene
from tresgatos.terminal.voice import Voice

_WORD = "terminal.word."
_NUMBER = re.compile(r"\[?(\d{1,9})[\].)]?")
# Enter alone does these, when there is nothing else to choose.
_FORMALITIES = ("draw", "next-round")


def split(line: str, voice: Voice) -> tuple[str, list[str]]:
    """The first word or words of *line* as an English command or verb, and the other words."""
    words = line.replace(",", " ").split()
    meanings = {
        _folded(word): key.removeprefix(_WORD)
        for key in voice.texts
        if key.startswith(_WORD)
        for word in voice.words(key)
    }
    for length in (3, 2, 1):
        if meaning := meanings.get(_folded(" ".join(words[:length]))):
            return meaning, words[length:]
    return "", words


def read_card(word: str, voice: Voice) -> str | None:
    """The card that *word* names. Notation always means the same, whatever the language."""
    with suppress(UnreadableMove):
        return parse_card(word).name
    word = word.casefold().rstrip("\ufe0e\ufe0f")
    for rank in RANKS:
        for index in (voice.texts[f"index.{rank}"].casefold(), rank.casefold()):
            if word.startswith(index):
                for suit in SUITS:
                    names = [SUIT_SIGNS[suit], *voice.words(f"terminal.suit.{suit}")]
                    if word[len(index) :] in names:
                        return rank + suit
    return None


def read_action(line: str, scene: Scene) -> str:
    """The action that *line* asks for. Whether it is allowed is for the table to say."""
    verb, words = split(line, scene.voice)
    if not verb and not words:
        if scene.phase != "playing" and len(scene.menu) == 1 and scene.menu[0] in _FORMALITIES:
            return scene.menu[0]
        raise _lost("empty", line, scene)
    numbers = [int(found[1]) for word in words if (found := _NUMBER.fullmatch(word))]
    if not verb and len(numbers) == len(words):
        return _numbered(numbers, line, scene)
    cards = [read_card(word, scene.voice) or word for word in words]
    if verb in ("remove", "stand-in"):
        offered = [action for action in scene.actions if action.split()[0] == verb]
        if words:
            return f"{verb} {person_named(words, scene)}"
        return offered[0] if len(offered) == 1 else verb
    if verb:
        return " ".join([verb, *cards])
    if scene.layout and all(read_card(word, scene.voice) for word in words):
        return " ".join([scene.layout.verb(), *cards])
    if words[0].lower() in {action.split()[0] for action in scene.actions}:
        return " ".join(words[:1] + cards[1:])
    raise _lost("unknown", line, scene)


def _numbered(numbers: list[int], line: str, scene: Scene) -> str:
    """One choice of the menu, or several cards by their numbers."""
    if not all(1 <= number <= len(scene.menu) for number in numbers):
        raise _lost("number", line, scene)
    verbs, cards = zip(*(scene.menu[n - 1].partition(" ")[::2] for n in numbers), strict=True)
    if len(numbers) > 1 and (len(set(verbs)) > 1 or not scene.layout):
        raise _lost("number", line, scene)
    return " ".join([verbs[0], *cards]).strip()


def person_named(words: list[str], scene: Scene) -> int:
    """The id of the person with this name."""
    name = " ".join(words)
    for person in scene.people:
        if _folded(name) in (_folded(person["name"]), str(person["id"])):
            return int(person["id"])
    raise Problem("nobody", text=quoted(name))


def _lost(code: str, line: str, scene: Scene) -> Problem:
    if not scene.menu:
        return Problem("nothing-to-do")
    return Problem(f"typed-{code}", text=quoted(line), count=len(scene.menu))


def _folded(text: str) -> str:
    """Without case, accents or exclamation marks, which people don't type."""
    letters = unicodedata.normalize("NFD", text.casefold().strip("¡!."))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
