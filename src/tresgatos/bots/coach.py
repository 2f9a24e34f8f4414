"""The coach: a bot, explaining. It too sees only a player's view.

It is the ``expert`` unless it is asked to be the ``master``, whose chances also allow for the
*rivals*: one level for all of them, or a level for each seat with ``None`` for a person.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tresgatos.bots import check_level, moves_to_choose_from
from tresgatos.bots.habits import Lapse, bad_habits, lessons
from tresgatos.bots.master import player
from tresgatos.bots.master.search import FULL, NONE
from tresgatos.bots.reviews import Decision, Lesson, Moment, Review
from tresgatos.bots.strategy import CERTAIN, Option, Strategy, strategy_for
from tresgatos.engine import Game, View, deal
from tresgatos.errors import IllegalMove, SetupError, quoted
from tresgatos.locales import Phrase
from tresgatos.moves import LAST_CARD, Move, SeatMove
from tresgatos.record import Record

__all__ = ["Advice", "Decision", "Lesson", "Review", "chance", "hint", "review"]

COACHES = ("expert", "master")
#: The level that a person, or a rival that the coach knows nothing of, is taken to play at.
UNKNOWN_RIVAL = "normal"
#: A review of a longer round covers its last decisions.
MAX_DECISIONS = 300
#: The master's review searches only where a move was close to its own, and at most this often.
MAX_SEARCHES = 10
#: Moves closer than this are about equal.
EQUAL = CERTAIN // 200
#: A move that lost this much is a mistake, and one that lost less a slip.
MISTAKE = CERTAIN // 10

Rivals = str | Sequence[str | None] | None


class Advice(NamedTuple):
    move: Move
    reason: Phrase


def hint(view: View, level: str = "expert", rivals: Rivals = None) -> Advice:
    """The move of a coach of that *level*, and why.

    Raises ``IllegalMove`` if the view has no legal move.
    """
    master, levels = _is_master(level), _levels(rivals, len(view.hand_sizes))
    legal = moves_to_choose_from(view)
    strategy = strategy_for(view.game)()
    move = legal[0] if len(legal) == 1 else strategy.urgent(view)
    if move is None:
        others = _others(view, levels)
        options = player.weigh(strategy, view, others, FULL) if master else strategy.weigh(view)
        return Advice(options[0].move, _why_best(strategy, view, options, master))
    return Advice(move, _evident(strategy, view, move))


def chance(view: View, rivals: Rivals = None) -> float:
    """The chance of winning the round for the seat on turn, if it follows the master's hints."""
    levels = _levels(rivals, len(view.hand_sizes))
    moves_to_choose_from(view)
    if view.seat != view.turn:
        raise IllegalMove("not-your-turn")
    options = player.weigh(strategy_for(view.game)(), view, _others(view, levels), NONE)
    return options[0].chance / CERTAIN


def review(
    record: Record, seat: int | None = None, level: str = "expert", rivals: Rivals = None
) -> Review:
    """Judge each real decision of *seat*, or of everyone.

    The master's review also has ``lessons``. Raises ``RecordError`` for a record that breaks the
    rules, and ``IllegalMove`` for a seat that it doesn't have.
    """
    master, levels = _is_master(level), _levels(rivals, len(record.players))
    deal(record.setup).view(seat)
    left_out = max(0, sum(1 for _ in _choices(record, seat)) - MAX_DECISIONS)
    strategies = [strategy_for(record.game)() for _ in record.players]
    choices = [
        _Choice(strategies[mover], game.view(mover), number, played)
        for place, (game, number, mover, played) in enumerate(_choices(record, seat))
        if place >= left_out
    ]
    if master:
        return _master_review(choices, levels, left_out)
    decisions = [_judge(each, each.strategy.weigh(each.view), False) for each in choices]
    return Review(tuple(decisions), left_out)


def _is_master(level: object) -> bool:
    if level not in COACHES:
        raise SetupError("coach", value=quoted(level), known=list(COACHES))
    return level == "master"


def _levels(rivals: Rivals, players: int) -> list[str]:
    """A level for each seat."""
    if rivals is None or isinstance(rivals, str):
        rivals = [rivals] * players
    if not isinstance(rivals, Sequence) or len(rivals) != players:
        raise SetupError("rivals", value=quoted(rivals), players=players)
    return [UNKNOWN_RIVAL if level is None else check_level(level) for level in rivals]


def _others(view: View, levels: list[str]) -> list[str]:
    return [level for seat, level in enumerate(levels) if seat not in (view.seat, *view.places)]


class _Choice(NamedTuple):
    strategy: Strategy
    view: View
    number: int
    played: Move

    def among(self, options: list[Option]) -> Option:
        return next(option for option in options if option.move == self.played)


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


def _master_review(choices: list[_Choice], levels: list[str], left_out: int) -> Review:
    weighed, searches = [], MAX_SEARCHES
    for choice in reversed(choices):  # The last decisions are those that a search can settle.
        strategy, view, _, move = choice
        options = player.weigh(strategy, view, _others(view, levels), NONE, move)
        played = choice.among(options)
        if searches and played.behind and played.doubt > options[0].chance - played.chance:
            options = player.weigh(strategy, view, _others(view, levels), FULL, move)
            searches -= 1
        weighed.append(options)
    weighed.reverse()
    # A strategy remembers the round so far, so from here on the decisions go in order.
    pairs = list(zip(choices, weighed, strict=True))
    judged = [(_lapse(choice, options), _judge(choice, options, True)) for choice, options in pairs]
    habits = bad_habits([lapse for lapse, _ in judged if lapse])
    held = {lapse.move for kind in habits for lapse in kind}
    decisions = tuple(_regraded(lapse, decision, held) for lapse, decision in judged)
    moments = tuple(
        Moment(choice.view.hand, choice.view.top, round(options[0].chance / CERTAIN, 3))
        for choice, options in pairs
    )
    return Review(decisions, left_out, moments, lessons(habits))


def _lapse(choice: _Choice, options: list[Option]) -> Lapse | None:
    strategy, view, number, _ = choice
    best, played = options[0], choice.among(options)
    if played is best:
        return None
    assert view.seat is not None
    habit, gap = strategy.habit(view, best.move, played.move), best.chance - played.chance
    reason = _why_not(choice, options, True)
    return Lapse(number, view.seat, habit, gap, played.behind, _loss(best, played) > 0, reason)


def _regraded(lapse: Lapse | None, decision: Decision, held: set[int]) -> Decision:
    """A move that would pass by itself is a slip as part of a bad habit."""
    if lapse is None or lapse.sure or lapse.move not in held:
        return decision
    return decision._replace(grade="slip", reason=lapse.reason, loss=round(lapse.gap / CERTAIN, 3))


def _loss(best: Option, played: Option) -> int:
    gap = best.chance - played.chance
    return gap if gap > max(played.doubt, EQUAL) else 0


def _judge(choice: _Choice, options: list[Option], master: bool) -> Decision:
    strategy, view, number, move = choice
    assert view.seat is not None
    best, played = options[0], choice.among(options)
    loss = _loss(best, played)
    if played is best:
        grade, reason = "best", _why_best(strategy, view, options, master)
    elif loss:
        grade, reason = "mistake" if loss >= MISTAKE else "slip", _why_not(choice, options, master)
    else:
        grade, reason = "fine", Phrase("coach.too-close", {})
    return Decision(number, view.seat, move, best.move, reason, round(loss / CERTAIN, 3), grade)


def _evident(strategy: Strategy, view: View, move: Move) -> Phrase:
    return strategy.evident(view, move) or Phrase("coach.only-move", {})


def _why_not(choice: _Choice, options: list[Option], master: bool) -> Phrase:
    """Why the first option is above the move that was played."""
    strategy, view, best, played = choice.strategy, choice.view, options[0], choice.among(options)
    explain = strategy.visible_fact if master else strategy.explain
    return (
        strategy.evident(view, best.move)
        or explain(view, best.move, played.move)
        or _odds(view, best, played)
    )


def _why_best(strategy: Strategy, view: View, options: list[Option], master: bool) -> Phrase:
    """Why the first option is above the best of those that are really worse."""
    best, *others = options
    if not others or strategy.evident(view, best.move):
        return _evident(strategy, view, best.move)
    second = others[0]
    worse = next((each for each in others if best.chance - each.chance >= EQUAL), None)
    if master:  # It takes the first of the others that the table can be seen to speak against.
        for other in others:
            if fact := strategy.visible_fact(view, best.move, other.move):
                return fact if second in (other, worse) else _tied(fact, second)
    if worse is None:
        return Phrase("coach.equal", {"other": _named(second.move)})
    fact = None if master else strategy.explain(view, best.move, worse.move)
    reason = fact or _odds(view, best, worse)
    return reason if worse is second else _tied(reason, second)


def _tied(reason: Phrase, second: Option) -> Phrase:
    return Phrase("coach.tied", {"reason": reason.to_dict(), "other": _named(second.move)})


def _odds(view: View, best: Option, other: Option) -> Phrase:
    values = {"best": _percent(best.chance), "second": _percent(other.chance)}
    key = "coach.odds" if values["best"] > values["second"] else "coach.edge"
    if view.places and key == "coach.odds":  # The round has been won already.
        key = "coach.odds-of-place"
    return Phrase(key, {"other": _named(other.move), **values})


def _named(move: Move) -> dict[str, Any]:
    return Phrase(f"coach.move.{move.verb}", {"cards": [c.name for c in move.cards]}).to_dict()


def _percent(chance: int) -> int:
    return (chance * 100 + CERTAIN // 2) // CERTAIN
