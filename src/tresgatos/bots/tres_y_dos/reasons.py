"""The coach's reasons in Tres y Dos. Each checks its own claim, and gives none if it is false."""

from __future__ import annotations

from collections.abc import Callable

from tresgatos.bots.tres_y_dos.features import Position
from tresgatos.bots.tres_y_dos.heuristics import helps, need
from tresgatos.cards import cards_in, size_of
from tresgatos.locales import Phrase
from tresgatos.moves import DRAW, TAKE, Move

Reason = Callable[[Position, Move, Move], Phrase | None]


def shape(at: Position, best: Move, other: Move) -> Phrase | None:
    top = at.view.discards[-1] if at.view.discards else None
    if best is TAKE and top and helps(at.view):
        count = need(at.hand | top.bit)
        return Phrase("coach.tres.take", {"card": top.name, "count": count})
    if best is DRAW and top and not helps(at.view):
        return Phrase("coach.tres.no-use", {"card": top.name})
    if best.mask and need(at.hand ^ best.mask) < need(at.hand ^ other.mask):
        return Phrase("coach.tres.keep-set", {"rank": other.card.rank})
    return None


def outs(at: Position, best: Move, other: Move) -> Phrase | None:
    if not best.mask:
        return None
    count, fewer = (
        sum([not need(at.hand ^ move.mask | card.bit) for card in cards_in(at.unseen)])
        for move in (best, other)
    )
    if count <= fewer:
        return None
    return Phrase("coach.tres.more-outs", {"count": count, "fewer": fewer, "card": other.card.name})


def live(at: Position, best: Move, other: Move) -> Phrase | None:
    if not best.mask:
        return _live_top(at, best)
    thrown, kept = best.card, other.card
    ranks = {"rank": kept.rank, "thrown": thrown.rank}
    count, fewer = size_of(at.unseen & kept.same_rank), size_of(at.unseen & thrown.same_rank)
    if count > fewer:
        key = "coach.tres.more-unseen" if fewer else "coach.tres.none-unseen"
        return Phrase(key, {**ranks, "count": count, "fewer": fewer})
    if at.taken & thrown.same_rank and not at.taken & kept.same_rank:
        return Phrase("coach.tres.contested", {"rank": thrown.rank})
    return None


def _live_top(at: Position, best: Move) -> Phrase | None:
    top = at.view.discards[-1]
    count = size_of(at.unseen & top.same_rank)
    if best is DRAW and helps(at.view) and not count:
        return Phrase("coach.tres.dead-end", {"card": top.name, "rank": top.rank})
    if best is TAKE and count:
        return Phrase("coach.tres.take-live", {"card": top.name, "rank": top.rank, "count": count})
    return None


def feed(at: Position, best: Move, other: Move) -> Phrase | None:
    if not best.mask:
        return None
    if at.next.held & other.card.same_rank and not at.next.held & best.card.same_rank:
        return Phrase("coach.tres.no-feeding", {"rank": other.card.rank})
    if at.next.let_go(best.card) and not at.next.let_go(other.card):
        return Phrase("coach.tres.unwanted", {"rank": best.card.rank})
    rank = best.card.same_rank
    if not (at.unseen | at.next.held) & rank and (at.unseen | at.next.held) & other.card.same_rank:
        return Phrase("coach.tres.safe", {"rank": best.card.rank})
    return None


def odd_card(at: Position, best: Move, other: Move) -> Phrase | None:
    """For a hand with nothing to choose between its cards."""
    counts = {size_of(at.hand & card.same_rank) for card in cards_in(at.hand)}
    return Phrase("coach.tres.all-odd", {}) if best.mask and counts == {1} else None


def habit(at: Position, best: Move, played: Move) -> str:
    """The lesson for someone who makes the move *played* in place of *best*."""
    if not best.mask:
        return "take" if best is TAKE else "draw"
    if need(at.hand ^ best.mask) < need(at.hand ^ played.mask):
        return "sets"
    return "feed" if feed(at, best, played) and not outs(at, best, played) else "count"


#: The reasons that anyone can check on the table, most telling first.
VISIBLE: tuple[Reason, ...] = (shape, outs, feed, live, odd_card)
#: The reasons that can speak for each of the features' topics, most telling first.
BY_TOPIC: dict[str, tuple[Reason, ...]] = {
    "table": (shape,),
    "shape": (shape, outs),
    "live": (shape, outs, live),
    "feed": (feed, shape),
}
