"""Cards and felt, drawn with characters. A picture is a list of lines."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from tresgatos.terminal.console.translate import Translator

Picture = list[Text]

CARD_WIDTH = 7
CARD_HEIGHT = 5
# The least that shows a card's edge and a 10.
NARROWEST = 3
BACK = "back"
EMPTY = "empty"

FELT = "color(231) on color(22)"
RAIL = "color(179)"
QUIET = "color(151)"
GOLD = "bold color(220)"
ALARM = "bold color(16) on color(220)"
BACK_STYLE = "color(153) on color(25)"
_PAPER, _SHADED_PAPER, _FRESH_PAPER = "on color(231)", "on color(250)", "on color(229)"
_EDGE = "color(244)"


def _ink(card: str) -> str:
    return "bold color(160)" if card[1] in "DH" else "bold color(16)"


def card_picture(translator: Translator, card: str, paper: str = _PAPER) -> Picture:
    """One card: a face in notation, ``BACK``, or ``EMPTY`` for a place without one."""
    if card in (BACK, EMPTY):
        inside = ["░░░░░", "=^.^=", "░░░░░"] if card == BACK else [" " * 5] * 3
        ink = edge = BACK_STYLE if card == BACK else QUIET
    else:
        corner = translator.card(card)
        index, suit = corner[:-1], corner[-1]
        inside = [f"{index:<5}", f"{suit}   {suit}", f"{index:>5}"]
        ink, edge = f"{_ink(card)} {paper}", f"{_EDGE} {paper}"
    side = (translator.clean("│"), edge)
    middle = [Text.assemble(side, (translator.clean(row), ink), side) for row in inside]
    top, bottom = (Text.assemble((translator.clean(row), edge)) for row in ("╭─────╮", "╰─────╯"))
    return [top, *middle, bottom]


def chips(translator: Translator, cards: Sequence[str]) -> Text:
    """Cards on one line."""
    faces = [(f"{translator.cards([card]):>3}", f"{_ink(card)} {_PAPER}") for card in cards]
    return Text(" ").join(Text.assemble(face) for face in faces)


def fan(
    translator: Translator,
    cards: Sequence[str],
    width: int,
    numbers: Mapping[str, int] | None = None,
    fresh: Sequence[str] = (),
) -> Picture:
    """Cards side by side, overlapping as far as they must to fit *width*.

    With *numbers*, those cards stand raised above their number and the others are shaded. The
    *fresh* ones are tinted.
    """
    if not cards:
        return []
    step = min(CARD_WIDTH + 1, (width - CARD_WIDTH) // max(1, len(cards) - 1))
    if step < NARROWEST:
        return _rows_of_chips(translator, cards, width, numbers or {})
    pictures = []
    for card in cards:
        paper = _FRESH_PAPER if card in fresh else _PAPER
        shaded = numbers and card not in numbers
        picture = card_picture(translator, card, _SHADED_PAPER if shaded else paper)
        if numbers and card in numbers:
            label = f"[{numbers[card]}]" if step > NARROWEST else f" {numbers[card]}"
            picture.append(Text.assemble((label.center(min(step, CARD_WIDTH)), GOLD)))
        elif numbers is not None:
            picture.insert(0, Text())
        pictures.append(picture)
    covered = [[fit(line, step) for line in picture] for picture in pictures[:-1]]
    return beside(covered + pictures[-1:], gap=0)


def _rows_of_chips(
    translator: Translator, cards: Sequence[str], width: int, numbers: Mapping[str, int]
) -> Picture:
    lines = []
    each = max(1, width // 4)
    for start in range(0, len(cards), each):
        row = cards[start : start + each]
        labels = " ".join(f"{numbers.get(card, ''):>3}" for card in row)
        lines += [chips(translator, row), Text.assemble((labels, GOLD))]
    return beside([lines])


def fit(line: Text, width: int) -> Text:
    """*line*, cut or padded to exactly *width* columns."""
    fitted = Text().append_text(line)
    fitted.truncate(width, overflow="crop", pad=True)
    return fitted


def shorten(translator: Translator, text: str, width: int) -> str:
    """*text* within *width*. A last digit is kept, since it may be all that tells names apart."""
    text = translator.clean(text)
    if cell_len(text) <= width:
        return text
    end = translator.clean("…") + (text[-1] if text[-1].isdecimal() and width > 2 else "")
    return set_cell_size(text, width - len(end)) + end


def centred(picture: Sequence[Text], width: int) -> Picture:
    return [fit(Text(" " * ((width - line.cell_len) // 2)) + line, width) for line in picture]


def width_of(picture: Sequence[Text]) -> int:
    return max((line.cell_len for line in picture), default=0)


def beside(pictures: Sequence[Picture], gap: int = 2) -> Picture:
    """Pictures in a row, their tops level."""
    height = max(map(len, pictures), default=0)
    columns = [
        [fit(line, width_of(picture)) for line in picture + [Text()] * (height - len(picture))]
        for picture in pictures
    ]
    return [Text(" " * gap).join(row) for row in zip(*columns, strict=True)]


def felt(
    translator: Translator, inside: Sequence[Text], width: int, title: Text, name: Text
) -> Picture:
    """The table, with *title* on its far rail and *name* on the near one."""

    def rail(ends: str, label: Text) -> Text:
        if label:
            label = Text(" ") + fit(label, min(label.cell_len, width - 6)) + Text(" ")
        spare = width - 2 - label.cell_len
        left, right = ends[0] + "─" * (spare // 2), "─" * (spare - spare // 2) + ends[1]
        return Text.assemble((translator.clean(left), RAIL), label, (translator.clean(right), RAIL))

    side = (translator.clean("│"), RAIL)
    rows = [Text.assemble(side, line, side) for line in centred(inside, width - 2)]
    return [Text.assemble(row, style=FELT) for row in (rail("╭╮", title), *rows, rail("╰╯", name))]
