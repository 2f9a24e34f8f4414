"""A bot for any of the games that tries each move in worlds that fit its view. From this folder:

tresgatos simulate three-cats --bots search_bot:Searcher,easy --games 100
"""

from tresgatos import Move, View, new_bot, sample_game

WORLDS, LONGEST = 20, 200
PLAYER = new_bot("easy", seed=0)


def wins(view: View, move: Move, world: int) -> bool:
    """Deal the hidden cards afresh, make the move, and let a simple bot play the rest."""
    game = sample_game(view, seed=world)
    game.play(view.seat, move)
    for _ in range(LONGEST):
        if game.over:
            break
        game.play(game.turn, PLAYER.choose(game.view(game.turn)))
    return view.seat in game.winners


class Searcher:
    def choose(self, view: View) -> Move:
        moves = view.legal_moves
        if len(moves) == 1:
            return moves[0]
        # Every move meets the same worlds, so that luck tells them apart less.
        return max(moves, key=lambda move: sum(wins(view, move, n) for n in range(WORLDS)))
