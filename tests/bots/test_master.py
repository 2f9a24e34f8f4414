"""The master: what it is told, how it samples, and what its search finds."""

from random import Random

import pytest
from stories import play, three_cats, tres_y_dos

from tresgatos import GAMES, new_bot, new_game, sample_game
from tresgatos.bots.master.network import HEAVIEST, LETTERS, MasterNetwork, master_network
from tresgatos.bots.master.search import FULL, LONGEST_PLAYOUT, MOST_MOVES, NONE, Effort, Search
from tresgatos.bots.strategy import CERTAIN, strategy_for
from tresgatos.bots.three_cats.playout import FULL_HAND
from tresgatos.cards import RED, mask_of, parse_card


def playout_of(game):
    playout = strategy_for(game.setup.description.name)().playout(game)
    playout.catch_up()
    return playout


def search_of(game):
    view = game.view(game.turn)
    playout = playout_of(sample_game(view, 0))
    return Search(view, playout, master_network(playout.network_name()), ["master"])


def cards(text):
    return mask_of(map(parse_card, text.split()))


def any_rules(name, players, random):
    description = GAMES[name]
    rules = {r.name: random.random() < 0.5 for r in description.house_rules if r.switch}
    rules |= {r.needs: True for r in description.house_rules if r.needs and rules[r.name]}
    return rules | ({"hand_size": random.randint(1, 35 // players)} if rules else {})


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("name", ["three-cats", "tres-y-dos"])
def test_the_network_is_told_only_what_the_view_shows(name, players):
    """In training it is told of the real game, and at the table of a sample."""
    random, told = Random(players), 0
    for seed in range(3):
        game = new_game(name, players, seed=seed, rules=any_rules(name, players, random))
        real = playout_of(game)
        for number in range(70):
            if not (moves := real.choices()):
                break
            if number % 5 == 0:
                sampled = playout_of(sample_game(game.view(game.turn), number))
                inputs = real.describe_position() + real.describe_moves(moves)
                assert sampled.describe_position() + sampled.describe_moves(moves) == inputs
                assert min(inputs) >= 0
                assert max(inputs) <= 255
                told += 1
            game.play(game.turn, random.choice(moves))
    assert told > 5


def test_the_long_integers_add_up_as_plain_sums_do():
    random = Random(1)

    def layer(rows, columns):
        return [[random.randint(-HEAVIEST, HEAVIEST) for _ in range(columns)] for _ in range(rows)]

    def through(inputs, rows):
        return [
            max(0, sum(value * row[unit] for value, row in zip(inputs, rows, strict=True)))
            for unit in range(len(rows[0]))
        ]

    layers = {"position": layer(9, 8), "move": layer(4, 8), "second": layer(8, 5)}
    stored = {
        name: ["".join(LETTERS[weight + HEAVIEST] for weight in row) for row in rows]
        for name, rows in layers.items()
    }
    output = [random.randint(-4000, 4000) for _ in range(5)]
    network = MasterNetwork(stored | {"outputs": {"move": output}})
    for _ in range(20):
        inputs = [random.randint(0, 40) for _ in range(13)]
        units = through(through(inputs, layers["position"] + layers["move"]), layers["second"])
        plain = sum(unit * weight for unit, weight in zip(units, output, strict=True)) // 8192
        assert network.rating(network.read(inputs[:9]), inputs[9:]) == plain


def test_a_rival_who_drew_on_red_is_taken_to_hold_none():
    game = three_cats(hands=["7D 8S 9S", "8C TC 9C"], top="7H", stock="TS")
    play(game, "1 draw")
    fit = playout_of(game).plausibility
    assert fit(1, cards("6C 8C 9C TC")) > 4 * fit(1, cards("6C 8C 9C TH"))
    search, view = search_of(game), game.view(0)
    weighted = sum(not search._plausible_game().hands[1] & RED for _ in range(60))
    plain = sum(not sample_game(view, seed).hands[1] & RED for seed in range(60))
    assert weighted > 2 * plain


def test_a_rival_who_took_a_card_is_taken_to_hold_its_partner():
    game = tres_y_dos(hands=["2C 3C 4C 5C 6C", "7C 8D 9C TD KS"], top="7H")
    play(game, "1 take", "1 discard KS")
    fit = playout_of(game).plausibility
    assert fit(1, cards("7H 7C 8D 9C TD")) > 4 * fit(1, cards("7H JC 8D 9C TD"))
    assert fit(1, cards("7H 7C 8D 9C TD")) > 4 * fit(1, cards("7H 7C 8D 9C KD"))


def test_playouts_see_a_sure_win_and_a_missed_one():
    game = three_cats(hands=["9D 9C", "KH 8D"], top="7H")
    run, plain = (move for move in reversed(game.legal_moves(1)) if move.mask)
    sure, missed = search_of(game).estimate([run, plain])
    assert (str(run), sure) == ("play KH", CERTAIN)
    assert missed < CERTAIN


def test_a_search_changes_ratings_and_keeps_to_its_count_of_positions():
    game = three_cats(hands=["9D 9C TS", "8H TD 7S"], top="7H")
    effort = Effort(100, CERTAIN, 2, FULL.trust)
    before = {line.move: line.rating for line in search_of(game).ranked(NONE)}
    search = search_of(game)
    assert {line.move: line.rating for line in search.ranked(effort)} != before
    assert 100 <= search.positions < 100 + MOST_MOVES * (LONGEST_PLAYOUT + 10)


def test_with_a_full_hand_it_plays_whenever_it_can():
    master, full = new_bot("master"), 0
    for seed in range(25):
        game = new_game("three-cats", 2, seed=seed, rules={"hand_size": FULL_HAND + seed % 7})
        assert master.choose(game.view(1)).verb == "play" or len(game.legal_moves(1)) == 1
        full += len(game.legal_moves(1)) > 1
    assert full > 20


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 8))
def test_a_table_of_masters_ends_under_any_house_rules(players):
    rules = any_rules("three-cats", players, Random(players))
    game, master = new_game("three-cats", players, seed=players, rules=rules), new_bot("master", 1)
    for _ in range(5000):
        if not game.over:
            game.play(game.turn, master.choose(game.view(game.turn)))
    assert game.over
