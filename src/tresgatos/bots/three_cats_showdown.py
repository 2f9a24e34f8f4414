"""How the bots play Showdown: show the best five, and pick an exchange by its chance of winning."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from math import isqrt
from typing import Final

from tresgatos.bots.network import SCALE
from tresgatos.bots.rng import Rng
from tresgatos.bots.strategy import CERTAIN, Option, Strategy, best_first
from tresgatos.cards import CARDS, SUIT_MASKS, cards_in, mask_of, rank_counts, size_of
from tresgatos.engine import View
from tresgatos.games.poker import COMBINATIONS, best_five, combination, strength, title
from tresgatos.games.showdown import HAND_SIZE, ShowdownView
from tresgatos.locales import Phrase
from tresgatos.moves import PASS, Move, Selection

RIVAL_HANDS: Final = 800
#: The heats of the race between exchanges: how many are still in, and the draws for each so far.
HEATS: Final = ((26, 120), (8, 400), (3, 1000))

#: By the cards exchanged, the five that each draw ended with and its chance.
Outcomes = dict[int, list[tuple[int, int]]]

_ONES: Final = 0x1111111111111
_SUITS: Final = tuple(SUIT_MASKS.values())
_WHEEL: Final = 0x1000000001111


def _highest(cards: int, size: int) -> int:
    for _ in range(size_of(cards) - size):
        cards &= cards - 1
    return cards


def _sets(cards: int) -> int:
    """The biggest set of one rank, and the best pair that goes with it."""
    counts = rank_counts(cards)
    twos = (counts + 2 * _ONES) >> 2 & _ONES
    biggest = counts >> 2 & _ONES or (counts + _ONES) >> 2 & _ONES or twos
    if not biggest:
        return 0
    place = biggest.bit_length() - 1
    first, twos = cards & 15 << place, twos ^ 1 << place
    if not twos or size_of(first) == 4:
        return first
    return first | _highest(cards & 15 << twos.bit_length() - 1, 2)


def _straight(cards: int) -> int:
    ranks = (cards | cards >> 1 | cards >> 2 | cards >> 3) & _ONES
    starts = ranks & ranks >> 4 & ranks >> 8 & ranks >> 12 & ranks >> 16
    if not starts and ranks & _WHEEL != _WHEEL:
        return 0
    run = 0x11111 << starts.bit_length() - 1 if starts else _WHEEL
    five = 0
    for suit in range(4):
        found = cards >> suit & run
        five, run = five | found << suit, run ^ found
    return five


def quick_five(cards: int) -> int:
    """As good a five as ``best_five`` finds, from the few that can be best."""
    sets = _sets(cards)
    five = sets | _highest(cards ^ sets, 5 - size_of(sets))
    rival = _straight(cards)
    for suit in _SUITS:
        if size_of(cards & suit) >= 5:
            rival = best_five(cards & suit)
    return rival if rival and strength(rival) > strength(five) else five


def idle_cards(hand: int, community: int, most: int) -> int:
    """Up to *most* of the lowest cards of *hand* that are no part of its combination."""
    five = quick_five(hand | community)
    run = combination(five) in ("straight", "flush", "straight-flush")
    idle = hand & ~(five if run else _sets(five))
    return idle ^ _highest(idle, max(0, size_of(idle) - most))


class Odds:
    """The chance of winning with a five, against sampled hands of the cards not seen.

    *levels* are the rivals', in the order of their seats. Without them, all play as ``normal``.
    """

    def __init__(self, view: ShowdownView, levels: list[str]) -> None:
        self.rng = Rng.for_view(view)
        self.rivals = len(view.hand_sizes) - 1
        community = mask_of(view.community)
        self.reach = mask_of(view.hand) | community
        seen = self.reach
        swaps = [view.rules["exchange"]] * len(view.hand_sizes)
        levels = levels or ["normal"] * self.rivals
        others = [seat for seat in range(len(swaps)) if seat != view.seat]
        for seat, level in zip(others, levels, strict=True):
            if level == "easy":
                swaps[seat] = 0
        for event in view.events:
            seen |= mask_of(event.cards)
            if event.kind in ("kept", "exchanged"):
                swaps[event.seat] = event.size
        swaps = [swaps[seat] for seat in others]
        self.unseen = [card.bit for card in CARDS if not card.bit & seen]
        self.strengths = sorted(
            [
                self._rival(community, swaps[n % self.rivals], levels[n % self.rivals])
                for n in range(RIVAL_HANDS)
            ]
        )
        self._chances: dict[int, int] = {}

    def deal(self, size: int) -> list[int]:
        unseen = self.unseen
        for place in range(size):
            other = place + self.rng.below(len(unseen) - place)
            unseen[place], unseen[other] = unseen[other], unseen[place]
        return unseen[:size]

    def _rival(self, community: int, swaps: int, level: str) -> int:
        if level == "random":
            eight = self.deal(HAND_SIZE) + [card.bit for card in cards_in(community)]
            self.rng.shuffle(eight)
            return strength(sum(eight[:HAND_SIZE]))
        cards = self.deal(HAND_SIZE + swaps)
        hand = sum(cards[:HAND_SIZE])
        if swaps:
            idle = idle_cards(hand, community, swaps)
            hand ^= idle | sum(cards[HAND_SIZE : HAND_SIZE + size_of(idle)])
        return strength(quick_five(hand | community))

    def of(self, five: int) -> int:
        value = strength(five)
        if value not in self._chances:
            # Half a hand more on each side, so that no sample makes a win certain or hopeless.
            beaten = bisect_left(self.strengths, value) + bisect_right(self.strengths, value) + 1
            chance = CERTAIN
            for _ in range(self.rivals):
                chance = chance * beaten // (2 * RIVAL_HANDS + 2)
            self._chances[value] = chance
        return self._chances[value]

    def after(self, exchange: int, draws: list[list[int]]) -> list[tuple[int, int]]:
        """The five that an exchange ends with and its chance, for each of *draws*."""
        kept, size = self.reach ^ exchange, size_of(exchange)
        fives = [quick_five(kept | sum(cards[:size])) for cards in draws]
        return [(five, self.of(five)) for five in fives]


class ShowdownStrategy(Strategy):
    def __init__(self) -> None:
        self._outcomes: Outcomes = {}

    def easy(self, view: View, rng: Rng) -> Move:
        return PASS if view.legal_moves[0] is PASS else _by_strength(view)[0]

    def normal(self, view: View, rng: Rng) -> Move:
        assert isinstance(view, ShowdownView)
        if not view.exchanging:
            return _by_strength(view)[0]
        idle = idle_cards(mask_of(view.hand), mask_of(view.community), view.rules["exchange"])
        return Selection("exchange", idle) if idle else PASS

    def weigh(self, view: View) -> list[Option]:
        return self.weigh_against(view, [])

    def weigh_against(self, view: View, rivals: list[str]) -> list[Option]:
        assert isinstance(view, ShowdownView)
        odds = Odds(view, rivals)
        if view.exchanging:
            return self._race(view, odds)
        moves = _by_strength(view)
        best = strength(moves[0].mask)
        # A weaker five is never the right one to show, however little either can win.
        return [
            Option(move, odds.of(move.mask), 0, SCALE if strength(move.mask) < best else 0)
            for move in moves
        ]

    def _race(self, view: View, odds: Odds) -> list[Option]:
        """Try every exchange on the same draws, and the leaders on more."""
        draws = [odds.deal(view.rules["exchange"]) for _ in range(HEATS[-1][1])]
        self._outcomes = {move.mask: [] for move in view.legal_moves}
        options = [Option(move, 0) for move in view.legal_moves]
        for runners, length in HEATS:
            leaders = []
            for option in options[:runners]:
                outcomes = self._outcomes[option.move.mask]
                outcomes += odds.after(option.move.mask, draws[len(outcomes) : length])
                total = sum([chance for _, chance in outcomes])
                leaders.append(Option(option.move, total // length))
            options[:runners] = best_first(leaders)
        best = options[0]
        return best_first([_behind(best, o.move, self._outcomes) for o in options])

    def evident(self, view: View, best: Move) -> Phrase | None:
        if best.verb == "show":
            return Phrase("coach.showdown.best-five", {"five": title(best.mask).to_dict()})
        return None

    def explain(self, view: View, best: Move, other: Move) -> Phrase | None:
        """Name the combination that brings in most of what *best* wins beyond *other*."""
        assert isinstance(view, ShowdownView)
        held = quick_five(mask_of(view.hand + view.community))
        if best is PASS:
            return Phrase("coach.showdown.keep", {"five": title(held).to_dict()})
        gains = dict.fromkeys(COMBINATIONS, 0)
        ours, theirs = self._outcomes[best.mask], self._outcomes[other.mask]
        for (five, chance), (other_five, other_chance) in zip(ours, theirs, strict=False):
            gains[combination(five)] += chance
            gains[combination(other_five)] -= other_chance
        aim = max(gains, key=gains.__getitem__)
        if aim == combination(held):
            return None
        count = round(100 * [combination(five) for five, _ in ours].count(aim) / len(ours))
        return Phrase("coach.showdown.aim", {"combination": aim, "count": count}) if count else None

    def visible_fact(self, view: View, best: Move, other: Move) -> Phrase | None:
        assert isinstance(view, ShowdownView)
        cards = mask_of(view.hand + view.community)
        held, kept = quick_five(cards), cards ^ best.mask
        five = {"five": title(held).to_dict()}
        if best is PASS:
            return Phrase("coach.showdown.keep", five)
        made = COMBINATIONS.index(combination(held))
        for aim, four in (("flush", _four_of_a_suit(kept)), ("straight", _four_in_a_row(kept))):
            if four and made < COMBINATIONS.index(aim):
                values = {"cards": [card.name for card in cards_in(four)], "combination": aim}
                return Phrase("coach.showdown.one-short", values)
        if not made:
            return Phrase("coach.showdown.nothing", {})
        idle = idle_cards(mask_of(view.hand), mask_of(view.community), HAND_SIZE)
        return None if best.mask & ~idle else Phrase("coach.showdown.idle", five)

    def habit(self, view: View, best: Move, played: Move) -> str:
        return f"coach.lesson.showdown.{'show' if best.verb == 'show' else 'exchange'}"


def _four_of_a_suit(cards: int) -> int:
    return max([cards & suit if size_of(cards & suit) == 4 else 0 for suit in _SUITS])


def _four_in_a_row(cards: int) -> int:
    """Four of *cards* that are one card short of the highest straight, if any are."""
    for run in [0x11111 << 4 * low for low in range(8, -1, -1)] + [_WHEEL]:
        four = 0
        for suit in range(4):
            found = cards >> suit & run
            four, run = four | found << suit, run ^ found
        if size_of(four) == 4:
            return four
    return 0


def _behind(best: Option, move: Move, outcomes: Outcomes) -> Option:
    """A move's chance by its gap to the best on the same draws. The doubt is 3 standard errors."""
    gaps = [
        a[1] - b[1] for a, b in zip(outcomes[best.move.mask], outcomes[move.mask], strict=False)
    ]
    gap = sum(gaps) // len(gaps)
    error = isqrt(sum([(each - gap) * (each - gap) for each in gaps])) // len(gaps)
    return Option(move, max(0, best.chance - max(0, gap)), 3 * error)


def _by_strength(view: View) -> list[Move]:
    return sorted(view.legal_moves, key=lambda move: -strength(move.mask))


STRATEGY: Final = ShowdownStrategy
