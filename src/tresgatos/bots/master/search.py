"""How the master weighs its moves: by its network, and by playing the close ones out."""

from __future__ import annotations

from typing import Final, final

from tresgatos.bots.master.network import MasterNetwork
from tresgatos.bots.network import SCALE, chance_of
from tresgatos.bots.playout import PLAUSIBLE, Playout
from tresgatos.bots.rng import Rng
from tresgatos.bots.strategy import CERTAIN
from tresgatos.engine import Game, View
from tresgatos.knowledge import sample_game
from tresgatos.moves import Move


@final
class Effort:
    """How hard to search. It is all counts, so that no machine's speed can change a move."""

    def __init__(self, positions: int, close: int, turns: int, trust: int) -> None:
        #: The games to sample and the positions to rate, together.
        self.positions = positions
        #: Moves within this chance of the network's favourite are played out.
        self.close = close
        #: A playout stops at the searcher's own decision of this number.
        self.turns = turns
        #: How far off the network's gap between two moves is taken to be.
        self.trust = trust


FULL: Final = Effort(400, CERTAIN * 2 // 100, 2, CERTAIN * 2 // 100)
NONE: Final = Effort(0, 0, 0, 0)

MOST_MOVES: Final = 3
#: The samples that may be looked at for one game to play out.
SAMPLES_A_GAME: Final = 4
#: A playout that has rated this many positions stops at its next chance.
LONGEST_PLAYOUT: Final = 40
#: The playouts behind a chance that is found by them alone.
ESTIMATES: Final = 16

_ITSELF: Final = ["master"]
_LEAST_SLOPE: Final = CERTAIN // 10


@final
class Line:
    """A move, and what the master makes of it."""

    def __init__(self, move: Move, inputs: list[int], rating: int, reluctance: int) -> None:
        self.move = move
        self.inputs = inputs
        self.reluctance = reluctance * SCALE // 100
        #: In log-odds, with the reluctance taken off.
        self.rating = rating - self.reluctance
        self.results: list[int] = []  # The chance at the end of each playout.


@final
class Search:
    """One decision. *playout* is of any game that fits *view*, and has caught up.

    The chances are those against *rivals* of these levels, though it plays their seats itself.
    """

    def __init__(
        self, view: View, playout: Playout, network: MasterNetwork, rivals: list[str]
    ) -> None:
        self._view = view
        self._seat = playout.game.waiting_for()
        self._playout = playout
        self._network = network
        self._rivals = rivals
        self._sums = network.read(playout.describe_position())
        self._rng = Rng.for_view(view)
        self.positions = 0

    def value(self) -> int:
        """The log-odds of winning from here."""
        return self._value(self._sums, self._rivals)

    def ranked(self, effort: Effort) -> list[Line]:
        """The moves, best first. The order is the same whoever the rivals are said to be."""
        playout, lines = self._playout, []
        for move in playout.candidates():
            inputs = playout.describe_move(move)
            rating = self._network.rating(self._sums, inputs)
            lines.append(Line(move, inputs, rating, playout.reluctance(move)))
        lines.sort(key=lambda line: -line.rating)
        if effort.positions and playout.near_the_end():
            self._settle(lines, effort)
            lines.sort(key=lambda line: -line.rating)
        return lines

    def estimate(self, moves: list[Move]) -> list[int]:
        """Each move's chance by playouts alone, for positions that the network never learnt."""
        totals = [0] * len(moves)
        for _ in range(ESTIMATES):
            game = self._plausible_game()
            for place, move in enumerate(moves):
                totals[place] += self._play_out(game.copy(), move, 1, self._rivals)
        return [total // ESTIMATES for total in totals]

    def _value(self, sums: int, rivals: list[str]) -> int:
        return sum([self._network.value(sums, level) for level in rivals]) // len(rivals)

    def _settle(self, lines: list[Line], effort: Effort) -> None:
        """Play out the moves that are close, and correct their ratings."""
        chance = chance_of(self._value(self._sums, _ITSELF))
        slope = max(chance * (CERTAIN - chance) // CERTAIN, _LEAST_SLOPE)  # Of the logistic curve.
        close = _contenders(lines, effort.close * SCALE // slope)
        if len(close) < 2:
            return
        while self.positions < effort.positions:
            game = self._plausible_game()
            for line in close:  # On the same cards, so that luck cancels out.
                line.results.append(self._play_out(game.copy(), line.move, effort.turns, _ITSELF))
        shifts = [_shift(line, close[0], slope, effort.trust) for line in close]
        for each in lines:
            for line, shift in zip(close, shifts, strict=True):
                if each.inputs == line.inputs:
                    each.rating += shift

    def _plausible_game(self) -> Game:
        """A sample, kept as often as its hands fit the rivals' choices, or the best of a few."""
        games: list[Game] = []
        weights: list[int] = []
        while len(games) < SAMPLES_A_GAME:
            game, weight = sample_game(self._view, self._rng.below(1 << 30)), PLAUSIBLE
            self.positions += 1
            for seat, hand in enumerate(game.hands):
                if seat != self._seat:
                    weight = weight * self._playout.plausibility(seat, hand) // PLAUSIBLE
            if self._rng.below(PLAUSIBLE) < weight:
                return game
            games.append(game)
            weights.append(weight)
        return games[weights.index(max(weights))]

    def _play_out(self, game: Game, move: Move, turns: int, rivals: list[str]) -> int:
        """The chance of winning some way after *move*, with the network playing every seat."""
        playout, network, out = self._playout.fork(game), self._network, len(game.places)
        last = self.positions + LONGEST_PLAYOUT
        self.positions += 1
        game.play(self._seat, move)
        while len(game.places) == out and (moves := playout.choices()):
            seat, sums = game.waiting_for(), network.read(playout.describe_position())
            self.positions += 1
            turns -= int(seat == self._seat)
            if seat == self._seat and not turns:
                return chance_of(self._value(sums, rivals))
            if self.positions > last:
                chance = chance_of(self._value(sums, rivals))
                return chance if seat == self._seat else (CERTAIN - chance) // (game.players - 1)
            best, most = moves[0], -1000 * SCALE
            for each in moves:
                rating = network.rating(sums, playout.describe_move(each))
                rating -= playout.reluctance(each) * SCALE // 100
                if rating > most:
                    best, most = each, rating
            self.positions += len(moves) // 4
            game.play(seat, best)
        first = game.places[out] if game.places else game.winners[0]
        return CERTAIN if first == self._seat else 0


def _contenders(lines: list[Line], margin: int) -> list[Line]:
    """The best few moves. Two that the network can't tell apart count as one."""
    close: list[Line] = []
    for line in lines:
        wanted = lines[0].rating - line.rating <= margin and len(close) < MOST_MOVES
        if wanted and not any(line.inputs == other.inputs for other in close):
            close.append(line)
    return close


def _shift(line: Line, favourite: Line, slope: int, trust: int) -> int:
    """What the playouts change in a line's rating: the less they scatter, the more they count."""
    count = len(line.results)
    gaps = [ours - theirs for ours, theirs in zip(line.results, favourite.results, strict=True)]
    mean = sum(gaps) // count
    # As if one more playout had come out far from the rest, since a few may agree by luck.
    scatter = sum([(gap - mean) * (gap - mean) for gap in gaps]) + CERTAIN * CERTAIN // 16
    expected = line.rating + line.reluctance - favourite.rating - favourite.reluctance
    surprise = mean * SCALE // slope - expected
    return surprise * trust * trust // (trust * trust + scatter // (count * count))
