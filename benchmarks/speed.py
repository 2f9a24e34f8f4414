"""Random play driven from Python, against OpenSpiel and RLCard, in moves a second of CPU time.

The players take short turns on the clock, so that a busy machine slows them all alike, and each
ratio is the median of those turns. docs/speed.md has the method.
"""

import argparse
import platform
import random
import statistics
import time
import timeit
from collections.abc import Callable
from functools import partial

import pyspiel
import rlcard

import tresgatos
from tresgatos import engine

CRAZY_EIGHTS = "crazy_eights(players=3,use_special_cards=true,reshuffle=true)"

# Plays one whole game, deal included, and returns its number of moves.
Player = Callable[[random.Random], int]


def ours(name: str, players: int) -> Player:
    def play(rng: random.Random) -> int:
        game = tresgatos.new_game(name, players, seed=rng.getrandbits(32))
        moves = 0
        while not game.over:
            seat = game.turn
            game.play(seat, rng.choice(game.legal_moves(seat)))
            moves += 1
        return moves

    return play


def open_spiel(name: str) -> Player:
    game = pyspiel.load_game(name)

    def play(rng: random.Random) -> int:
        state = game.new_initial_state()
        moves = 0
        while not state.is_terminal():
            # Chance is uniform in these games, and this is its quickest route.
            if not state.is_chance_node():
                moves += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return moves

    return play


def rl_card(name: str) -> Player:
    env = rlcard.make(name, config={"seed": 0})

    def play(rng: random.Random) -> int:
        state, _ = env.reset()
        moves = 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            moves += 1
        return moves

    return play


def rate(play: Player, rng: random.Random, seconds: float) -> float:
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        moves += play(rng)
    return moves / spent


def race(players: dict[str, Player], turns: int) -> None:
    """Print each player's rate, and the first one's as a multiple of it."""
    rng = random.Random(1)
    rounds = [[rate(play, rng, 0.15) for play in players.values()] for _ in range(turns)]
    for place, label in enumerate(players):
        speed = statistics.median(rates[place] for rates in rounds)
        ratio = statistics.median(rates[0] / rates[place] for rates in rounds)
        print(f"{label:36}{speed:12,.0f} moves/s" + (f"   ours is {ratio:.2f}x" if place else ""))
    print()


def microseconds(call: Callable[[], object], number: int = 1000) -> float:
    return min(timeit.repeat(call, timer=time.process_time, number=number)) / number * 1e6


def long_game(moves: int) -> tresgatos.Game:
    """A Three Cats game that random play has kept going for this many moves, 200 from its end."""
    for seed in range(10_000):
        game, rng = tresgatos.new_game("three-cats", 3, seed=seed), random.Random(seed)
        for number in range(moves + 200):
            if number == moves:
                position = game.copy()
            game.play(game.turn, rng.choice(game.legal_moves(game.turn)))
            if game.over:
                break
        else:
            return position
    raise RuntimeError(f"no game lasted {moves} moves")


def step_cost(position: tresgatos.Game, with_view: bool) -> float:
    """Microseconds for a move played on from *position*, with or without the mover's view."""
    for seat in range(3):
        position.view(seat)
    moves, spent, rng = 0, 0.0, random.Random(1)
    for _ in range(50):
        game = position.copy()
        start = time.process_time()
        for _ in range(200):
            seat = game.turn
            legal = game.view(seat).legal_moves if with_view else game.legal_moves(seat)
            game.play(seat, rng.choice(legal))
            moves += 1
            if game.over:
                break
        spent += time.process_time() - start
    return spent / moves * 1e6


def bot_game(level: str, rng: random.Random) -> None:
    game = tresgatos.new_game("three-cats", 3, seed=rng.getrandbits(32))
    bot = tresgatos.new_bot(level, seed=1)
    while not game.over:
        game.play(game.turn, bot.choose(game.view(game.turn)))


def costs() -> None:
    print(f"{'Three Cats, microseconds':36}{'move':>8}{'+ view':>8}{'copy':>8}")
    for moves in (50, 500, 5000):
        game = long_game(moves)
        figures = step_cost(game, False), step_cost(game, True), microseconds(game.copy)
        print(f"{f'after {moves} moves':36}" + "".join(f"{figure:8.1f}" for figure in figures))
    state, rng = pyspiel.load_game(CRAZY_EIGHTS).new_initial_state(), random.Random(1)
    while len(state.history()) < 50 or state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    look, clone = microseconds(state.observation_tensor), microseconds(state.clone)
    print(f"OpenSpiel crazy_eights: observation_tensor {look:.1f}, clone {clone:.1f}")
    for level in ("easy", "normal"):
        cost = microseconds(partial(bot_game, level, rng), 100)
        print(f"a whole game of three {level} bots: {cost:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15)
    turns = parser.parse_args().turns
    build = "plain" if engine.__file__.endswith(".py") else "compiled"
    print(f"{build} build, Python {platform.python_version()}, {platform.machine()}\n")
    shedding = {
        "Three Cats, 3 players": ours("three-cats", 3),
        "OpenSpiel crazy_eights": open_spiel(CRAZY_EIGHTS),
        "RLCard Uno": rl_card("uno"),
    }
    rummy = {
        "Tres y Dos, 2 players": ours("tres-y-dos", 2),
        "OpenSpiel gin_rummy": open_spiel("gin_rummy"),
        "RLCard gin rummy": rl_card("gin-rummy"),
    }
    for players in (shedding, rummy, {"Showdown, 3 players": ours("three-cats-showdown", 3)}):
        race(players, turns)
    costs()


if __name__ == "__main__":
    main()
