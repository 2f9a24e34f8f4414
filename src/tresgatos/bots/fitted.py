"""An expert that asks a fitted network about the position after each move."""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from typing import Final

from tresgatos.bots.network import FeatureSet, Network, chance_of
from tresgatos.bots.strategy import CERTAIN, Option, Strategy, best_first
from tresgatos.engine import View
from tresgatos.moves import Move

#: How far off a network's gap between two moves may be.
DOUBT: Final = CERTAIN * 4 // 100

#: A move and the facts after it. A move with several ways to go on has one for each.
Prospect = tuple[Move, list[int]]


class FittedStrategy(Strategy):
    def feature_set(self) -> FeatureSet:
        raise NotImplementedError

    def prospects(self, view: View) -> list[Prospect]:
        """What each legal move leads to."""
        raise NotImplementedError

    def reluctance(self, view: View, move: Move) -> int:
        """What is taken off the score of a move that drags the round out."""
        return 0

    def weigh(self, view: View) -> list[Option]:
        network = network_for(view)
        scores: dict[Move, int] = {}
        for move, facts in self.prospects(view):
            score = network.score(facts)
            scores[move] = max(scores.get(move, score), score)
        options = []
        for move, score in scores.items():
            chance = chance_of(score - self.reluctance(view, move))
            # The reluctance is a matter of manners, so the coach holds it against nobody.
            options.append(Option(move, chance, DOUBT + chance_of(score) - chance))
        return best_first(options)

    def deciding_topics(self, view: View, best: Move, other: Move) -> list[str]:
        """The topics that put *best* above *other*, weightiest first, without the slight ones.

        A topic's weight is what each move's score changes by when it is given the other's facts
        on that topic.
        """
        network, topics = network_for(view), self.feature_set().topics
        prospects = self.prospects(view)
        ours = max([facts for move, facts in prospects if move is best], key=network.score)
        theirs = max([facts for move, facts in prospects if move is other], key=network.score)
        if not ours or not theirs:
            return []
        gap = network.score(ours) - network.score(theirs)
        weights: dict[str, int] = {}
        for topic in dict.fromkeys([topics[fact] for fact in ours]):
            lost, gained = ours.copy(), theirs.copy()
            for place, fact in enumerate(ours):
                if topics[fact] == topic:
                    lost[place], gained[place] = theirs[place], fact
            weights[topic] = (gap - network.score(lost) + network.score(gained)) // 2
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        return [topic for topic in ranked if 3 * weights[topic] > max(gap, 0)]


def weights_name(game: str, players: int) -> str:
    """A duel is another game than a fuller table, so each has a network of its own."""
    return f"{game}-{'duel' if players == 2 else 'table'}.json"


def network_for(view: View) -> Network:
    return _load(weights_name(view.game, len(view.hand_sizes) - len(view.places)))


@cache
def _load(name: str) -> Network:
    return Network(json.loads((files("tresgatos.bots") / "weights" / name).read_bytes()))
