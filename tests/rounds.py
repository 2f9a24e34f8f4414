"""Random rounds of any game, at any player count and under any house rules."""

from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from tresgatos import GAMES, new_game

every_game = pytest.mark.parametrize("name", GAMES)
quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)


def set_up(data, name):
    about = GAMES[name]
    rules = {
        rule.name: data.draw(st.booleans() if rule.switch else st.integers(rule.least, rule.most))
        for rule in about.house_rules
    }
    rules |= {rule.needs: True for rule in about.house_rules if rule.needs and rules[rule.name]}
    players = data.draw(st.sampled_from(about.players(rules)))
    return {
        "name": name,
        "players": players,
        "rules": rules,
        "seed": data.draw(st.integers(0, 10**6)),
        "dealer": data.draw(st.integers(0, players - 1)),
        "cut": data.draw(st.integers(0, len(about.deck) - 1)),
    }


def positions(setup, most=120):
    """The game after each of some random moves, out of turn too."""
    game, rng = new_game(**setup), Random(setup["seed"])
    yield game
    for _ in range(most):
        if game.over:
            break
        seat = rng.choice([seat for seat in range(game.players) if game.legal_moves(seat)])
        game.play(seat, rng.choice(game.legal_moves(seat)))
        yield game


def views(game):
    return [game.view(seat).to_dict() for seat in (None, *range(game.players))]


def put_aside(game):
    """Cards that have left the stock for neither a hand nor the discards."""
    return [
        card
        for seat in range(game.players)
        for event in game.view(seat).events
        if event.seat == seat and event.kind in ("community", "exchanged")
        for card in event.cards
    ]
