"""A Three Cats bot of one's own. From this folder, set it against the library's bots with:

tresgatos simulate three-cats --bots own_bot:SuitCounter,easy,easy
"""

from collections import Counter

from tresgatos import Move, View


class SuitCounter:
    """Hurts the next player when it can, and otherwise plays from its longest suit."""

    def choose(self, view: View) -> Move:
        suits = Counter(card.suit for card in view.hand)
        plays = [move for move in view.legal_moves if move.verb == "play"]
        calls = [move for move in view.legal_moves if move.verb == "last-card"]
        if calls or not plays:
            return (calls or view.legal_moves)[0]
        return max(plays, key=lambda move: (move.card.rank in "JA6", suits[move.card.suit]))
