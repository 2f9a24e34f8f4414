"""The coach's reasons in Three Cats. Each checks its own claim, and gives none if it is false."""

from __future__ import annotations

from collections.abc import Callable

from tresgatos.bots.three_cats.features import ATTACKS, Position
from tresgatos.bots.three_cats.runs import goes_out
from tresgatos.bots.three_cats.seats import seat_after
from tresgatos.cards import BLACK, RED, Card, cards_in, size_of
from tresgatos.games.three_cats import ACES, JACKS, KINGS, QUEENS, SIXES, cards_matching
from tresgatos.locales import Phrase
from tresgatos.moves import DRAW, LAST_CARD, Move

Reason = Callable[[Position, Move, Move], Phrase | None]


def effect(at: Position, best: Move, other: Move) -> Phrase | None:
    view, card = at.view, best.mask
    if card and other.mask & best.card.same_rank:
        return None
    ahead = view.hand_sizes[seat_after(view, view.direction)]
    if card & ACES and view.penalty:
        return Phrase("coach.cats.pass-penalty", {"count": view.penalty + 2})
    if at.cost(best):
        return Phrase("coach.cats.attack", {"count": at.cost(best)})
    if card & at.stoppers:
        return Phrase("coach.cats.skip", {"count": ahead})
    if card & ACES:
        return Phrase("coach.cats.ace", {"count": ahead})
    if at.players > 2 and (card | other.mask) & QUEENS:
        sizes = [view.hand_sizes[at.beside(move, 1)] for move in (best, other)]
        if sizes[0] > sizes[1] and not other.mask & at.stoppers:
            key = "coach.cats.reverse" if card & QUEENS else "coach.cats.no-reverse"
            return Phrase(key, {"count": sizes[1]})
    return None


def follow(at: Position, best: Move, other: Move) -> Phrase | None:
    if not best.mask or best.mask & (at.stoppers | ACES):
        return None
    rival, unseen = at.memory.rivals[at.beside(best, 1)], at.memory.unseen
    ours = cards_matching(best.card, at.by_color)
    theirs = cards_matching(_top_after(at, other), at.by_color)
    card = best.card.name
    if not rival.may_hold(unseen) & ours:
        return Phrase("coach.cats.cannot-follow", {"card": card})
    stuck = rival.chance_of_none(ours, unseen)
    if stuck >= 0.5 and stuck > rival.chance_of_none(theirs, unseen):
        return Phrase("coach.cats.unlikely-to-follow", {"card": card})
    threats = [size_of(rival.may_hold(unseen) & cards & ATTACKS) for cards in (ours, theirs)]
    if other.mask and threats[0] < threats[1]:
        return Phrase("coach.cats.safer", {"card": card, "other": other.card.name})
    return None


def no_threat(at: Position, best: Move, other: Move) -> Phrase | None:
    count = at.view.hand_sizes[at.beside(other, 1)]
    if other.mask & (ATTACKS | KINGS) and not best.mask & (ATTACKS | KINGS) and count >= 4:
        return Phrase("coach.cats.no-threat", {"card": other.card.name, "count": count})
    return None


def keep(at: Position, best: Move, other: Move) -> Phrase | None:
    if not other.mask & (ATTACKS | KINGS) or best.mask & other.card.same_rank:
        return None
    if at.hand & ACES == other.mask and not at.stoppers & ACES and at.memory.unseen & ACES:
        return Phrase("coach.cats.keep-answer", {"card": other.card.name})
    return Phrase("coach.cats.save", {"card": other.card.name})


def recycled(at: Position, best: Move, other: Move) -> Phrase | None:
    if other.mask & (JACKS | ACES) and not best.mask & (JACKS | ACES) and at.view.stock <= 6:
        return Phrase("coach.cats.recycled", {"card": other.card.name})
    return None


def size(at: Position, best: Move, other: Move) -> Phrase | None:
    if best.mask and not other.mask:
        return Phrase("coach.cats.shed", {"count": size_of(at.hand) - 1})
    return None


def colors(at: Position, best: Move, other: Move) -> Phrase | None:
    if not best.mask or not other.mask:
        return None
    ours, theirs = at.hand ^ best.mask, at.hand ^ other.mask
    if at.by_color and _both_colors(ours) and not _both_colors(theirs):
        return Phrase("coach.cats.both-colors", {})
    count = size_of(ours & cards_matching(best.card, at.by_color))
    if count > size_of(theirs & cards_matching(other.card, at.by_color)):
        return Phrase("coach.cats.stay", {"card": best.card.name, "count": count})
    rank = other.card.same_rank
    if at.by_color and _both_colors(ours & rank) and not _both_colors(theirs & rank):
        return Phrase("coach.cats.bridge", {"rank": other.card.rank})
    return None


def run(at: Position, best: Move, other: Move) -> Phrase | None:
    hand = at.hand ^ best.mask
    if size_of(hand) < 2 or not best.mask:
        return None
    for card in cards_in(hand & cards_matching(best.card, at.by_color)):
        if goes_out(card, hand, at.free, at.by_color, at.last_cards):
            return Phrase("coach.cats.run-ready", {"card": card.name})
    return None


def stock(at: Position, best: Move, other: Move) -> Phrase | None:
    if best is not DRAW or at.view.penalty:
        return None
    coming = at.coming(best)
    count = size_of(coming & (ATTACKS | KINGS))
    if 2 * count < size_of(coming):
        return None
    return Phrase("coach.cats.rich-stock", {"count": count, "total": size_of(coming)})


def answer(at: Position, best: Move, other: Move) -> Phrase | None:
    phrase = keep(at, best, other)
    return phrase if phrase and phrase.key == "coach.cats.keep-answer" else None


def spare(at: Position, best: Move, other: Move) -> Phrase | None:
    """What the card that is kept can do later."""
    if not other.mask & (ATTACKS | KINGS) or best.mask & other.card.same_rank:
        return None
    if other.mask & KINGS:
        return Phrase("coach.cats.spare-skip", {"card": other.card.name})
    count = 1 if other.mask & SIXES else 4 if other.mask & JACKS else 2
    return Phrase("coach.cats.spare-strike", {"card": other.card.name, "count": count})


def urgent_effect(at: Position, best: Move, other: Move) -> Phrase | None:
    """As ``effect``, unless *other* strikes harder and the next player is no threat yet."""
    ahead = at.view.hand_sizes[seat_after(at.view, at.view.direction)]
    gentler = other.mask & (JACKS | ACES) and not best.mask & (JACKS | ACES)
    return None if gentler and ahead >= 4 else effect(at, best, other)


def last_of_color(at: Position, best: Move, other: Move) -> Phrase | None:
    if best.mask or not other.mask or not at.by_color or not _both_colors(at.hand):
        return None
    return None if _both_colors(at.hand ^ other.mask) else Phrase("coach.cats.both-colors", {})


def crossings(at: Position, best: Move, other: Move) -> Phrase | None:
    """A card of the same rank is the only way to change the colour."""
    if not (best.mask and other.mask and at.by_color) or best.card.red != other.card.red:
        return None
    ours, theirs = (
        size_of(at.memory.unseen & move.card.same_rank & ~move.card.same_color)
        for move in (best, other)
    )
    if ours >= theirs or (best.mask | other.mask) & at.stoppers:
        return None
    values = {"card": best.card.name, "other": other.card.name, "ours": ours, "theirs": theirs}
    return Phrase("coach.cats.fewer-crossings", values)


def habit(at: Position, best: Move, played: Move) -> str:
    """The lesson for someone who makes the move *played* in place of *best*."""
    strikes = ATTACKS | KINGS
    if best is LAST_CARD:
        return "call"
    if not played.mask:
        return "play"
    if at.wins(best):
        return "run"
    if played.mask & strikes and not best.mask & played.card.same_rank:
        return "strike" if at.cost(best) > at.cost(played) else "save"
    if not best.mask:
        return "wait"
    if best.mask & strikes and not played.mask & strikes:
        return "strike"
    return "queen" if at.players > 2 and (best.mask ^ played.mask) & QUEENS else "colors"


def _top_after(at: Position, move: Move) -> Card:
    return move.card if move.mask else at.view.discards[-1]


def _both_colors(cards: int) -> bool:
    return cards & RED != 0 and cards & BLACK != 0


#: The reasons that anyone can check on the table, most telling first.
VISIBLE: tuple[Reason, ...] = (
    *(run, urgent_effect, answer, no_threat, recycled, spare),
    *(follow, colors, crossings, last_of_color, stock, size),
)
#: The reasons that can speak for each of the features' topics, most telling first.
BY_TOPIC: dict[str, tuple[Reason, ...]] = {
    "effect": (effect, no_threat, keep, size),
    "follow": (follow,),
    "keep": (keep, colors, size),
    "size": (size,),
    "colors": (colors,),
    "run": (run, keep, colors, size),
    "stock": (stock, recycled, size),
}
