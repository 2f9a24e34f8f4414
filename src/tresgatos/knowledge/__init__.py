"""What a seat knows for certain about the cards that it can't see, and games that fit it."""

from __future__ import annotations

from tresgatos.engine import Game, View
from tresgatos.errors import SetupError, quoted
from tresgatos.knowledge.account import Knowledge, knowledge_of, new_knowledge
from tresgatos.knowledge.sampler import sampler_for
from tresgatos.setup import check_seed

__all__ = ["Knowledge", "knowledge_of", "new_knowledge", "sample_game"]


def sample_game(view: View, seed: int | str | None = None) -> Game:
    """A game in the position of *view*, with the cards that its seat can't see dealt afresh.

    It keeps to all that the seat knows for certain. The same view and *seed* give the same game,
    which has no record. Further samples of the same ``View`` object cost far less than the first.

    >>> from tresgatos import new_game
    >>> view = new_game("three-cats", 3, seed=7).view(1)
    >>> sample_game(view, seed=1).view(1) == view
    True
    """
    if not isinstance(view, View):
        raise SetupError("not-a-view", value=quoted(view))
    return sampler_for(view).sample(check_seed(seed))[0]
