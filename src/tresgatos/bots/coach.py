"""The coach: the expert bot, explaining. It too sees only a player's view."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from tresgatos.bots import moves_to_choose_from
from tresgatos.bots.strategy import CERTAIN, Option, Strategy, strategy_for
from tresgatos.engine import Game, View, deal
from tresgatos.locales import Phrase
from tresgatos.moves import LAST_CARD, Move, SeatMove
from tresgatos.record import Record

#: A review of a longer round covers its last decisions.
MAX_DECISIONS = 300
TURNING_POINTS = 3
#: Moves closer than this are about equal.
EQUAL = CERTAIN // 200
#: A move that lost this much is a mistake, and one that lost less a slip.
MISTAKE = CERTAIN // 10


class Advice(NamedTuple):
    move: Move
    reason: Phrase


class Decision(NamedTuple):
    """One choice in a round, judged by what its player could know then.

    ``move`` counts from 1. ``loss`` is the chance of winning that was given up, and 0 where the
    coach can't tell it from the noise in its own estimate.
    """

    move: int
    seat: int
    played: Move
    best: Move
    reason: Phrase
    loss: float
    grade: str

    def to_dict(self) -> dict[str, Any]:
        return {
            **self._asdict(),
            "played": str(self.played),
            "best": str(self.best),
            "reason": str(self.reason),
            "phrase": self.reason.to_dict(),
        }


class Review(NamedTuple):
    """A round's decisions in order, and how many earlier ones were ``left_out``."""

    decisions: tuple[Decision, ...]
    left_out: int = 0

    @property
    def turning_points(self) -> list[int]:
        """The numbers of the few moves that cost most, worst first."""
        costly = sorted((each for each in self.decisions if each.loss), key=lambda d: -d.loss)
        return [decision.move for decision in costly[:TURNING_POINTS]]

    def to_dict(self) -> dict[str, Any]:
        return {
            "decisions": [decision.to_dict() for decision in self.decisions],
            "turning_points": self.turning_points,
            "left_out": self.left_out,
        }


def hint(view: View) -> Advice:
    """The expert's move and why. Raises ``IllegalMove`` if the view has no legal move."""
    legal = moves_to_choose_from(view)
    strategy = strategy_for(view.game)()
    if move := legal[0] if len(legal) == 1 else strategy.urgent(view):
        return Advice(move, strategy.evident(view, move) or Phrase("coach.only-move", {}))
    options = strategy.weigh(view)
    return Advice(options[0].move, _why_best(strategy, view, options))


def review(record: Record, seat: int | None = None) -> Review:
    """Judge each real decision of *seat*, or of everyone.

    Raises ``RecordError`` for a record that breaks the rules, and ``IllegalMove`` for a seat
    that it doesn't have.
    """
    deal(record.setup).view(seat)
    left_out = max(0, sum(1 for _ in _choices(record, seat)) - MAX_DECISIONS)
    strategies = [strategy_for(record.game)() for _ in record.players]
    decisions = [
        _judge(strategies[mover], game.view(mover), number, played)
        for place, (game, number, mover, played) in enumerate(_choices(record, seat))
        if place >= left_out
    ]
    return Review(tuple(decisions), left_out)


def _choices(record: Record, seat: int | None) -> Iterator[tuple[Game, int, int, Move]]:
    """The game before each move that had an alternative, with the move's number and seat."""
    steps = record.steps()
    game = next(steps)
    for number, (mover, move) in enumerate(record.moves, 1):
        # A catch is a matter of quick eyes, not of judgement.
        legal = [each for each in game.legal_moves(mover) if not isinstance(each, SeatMove)]
        if seat in (None, mover) and len(legal) > 1 and move in legal and move is not LAST_CARD:
            yield game, number, mover, move
        next(steps)


def _judge(strategy: Strategy, view: View, number: int, move: Move) -> Decision:
    assert view.seat is not None
    options = strategy.weigh(view)
    best = options[0]
    played = next(option for option in options if option.move == move)
    gap = best.chance - played.chance
    loss = gap if gap > max(played.doubt, EQUAL) else 0
    if played is best:
        grade, reason = "best", _why_best(strategy, view, options)
    elif loss:
        grade = "mistake" if loss >= MISTAKE else "slip"
        reason = strategy.evident(view, best.move) or _why_above(strategy, view, best, played)
    else:
        grade, reason = "fine", Phrase("coach.too-close", {})
    return Decision(number, view.seat, move, best.move, reason, round(loss / CERTAIN, 3), grade)


def _why_best(strategy: Strategy, view: View, options: list[Option]) -> Phrase:
    """Why the first option is above the best of those that are really worse."""
    best, second, *_ = options
    if evident := strategy.evident(view, best.move):
        return evident
    worse = next((each for each in options if best.chance - each.chance >= EQUAL), None)
    if worse is None:
        return Phrase("coach.equal", {"other": _named(second.move)})
    reason = _why_above(strategy, view, best, worse)
    if worse is second:
        return reason
    return Phrase("coach.tied", {"reason": reason.to_dict(), "other": _named(second.move)})


def _why_above(strategy: Strategy, view: View, best: Option, other: Option) -> Phrase:
    if fact := strategy.explain(view, best.move, other.move):
        return fact
    values = {"best": _percent(best.chance), "second": _percent(other.chance)}
    key = "coach.odds" if values["best"] > values["second"] else "coach.edge"
    if view.places and key == "coach.odds":  # The round has been won already.
        key = "coach.odds-of-place"
    return Phrase(key, {"other": _named(other.move), **values})


def _named(move: Move) -> dict[str, Any]:
    return Phrase(f"coach.move.{move.verb}", {"cards": [c.name for c in move.cards]}).to_dict()


def _percent(chance: int) -> int:
    return (chance * 100 + CERTAIN // 2) // CERTAIN
