"""What every game must hold to, at every player count and under every house rule."""

import copy
import json
import pickle
import re
from pickletools import genops
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rounds import every_game, positions, put_aside, quick, set_up, views

from tresgatos import GAMES, IllegalMove, loads, new_game, parse_move
from tresgatos.cards import CARDS, cards_in, mask_of
from tresgatos.locales import language
from tresgatos.moves import CATCHES, SIMPLE_MOVES

CARD = re.compile(r"\b[2-9TJQKA][CDHS]\b")
BARE_MOVES = [move for move in SIMPLE_MOVES.values() if not move.cards]
CARD_MOVES = [move for move in SIMPLE_MOVES.values() if move.cards]


@every_game
@quick
@given(data=st.data())
def test_cards_are_conserved_and_the_turn_can_always_move(name, data):
    for game in positions(set_up(data, name)):
        cards = [card for hand in game.hands for card in cards_in(hand)]
        cards += game.stock + game.discards + put_aside(game)
        assert sorted(map(str, cards)) == sorted(map(str, GAMES[name].deck))
        assert game.over == bool(game.winners) == (game.turn is None)
        assert game.over or game.legal_moves(game.turn)


@every_game
@quick
@given(data=st.data())
def test_legal_moves_succeed_and_all_others_change_nothing(name, data):
    setup = set_up(data, name)
    rng = Random(setup["seed"])
    for game in positions(setup, most=40):
        seat = rng.randrange(-1, game.players + 1)
        legal = game.legal_moves(seat)
        assert len({*map(str, legal)}) == len(legal)
        for move in rng.sample(legal, min(len(legal), 4)):
            assert parse_move(str(move)) == move
            game.copy().play(seat, str(move))
        before = pickle.dumps(game)
        some = " ".join(map(str, rng.sample(CARDS, 5)))
        tries = [*BARE_MOVES, *rng.sample(CATCHES, 2), *rng.sample(CARD_MOVES, 8)]
        tries += [parse_move(f"show {some}"), parse_move(f"exchange {some[:2]}")]
        tries += rng.sample(game.legal_moves(game.turn), 0 if game.over else 1)
        for move in (move for move in tries if move not in legal):
            with pytest.raises(IllegalMove) as refusal:
                game.play(seat, move)
            assert str(refusal.value).endswith((".", "”"))
        assert views(pickle.loads(before))[:2] == views(game)[:2]
        assert pickle.loads(before).record() == game.record()


@every_game
@quick
@given(data=st.data())
def test_cards_that_a_seat_has_not_seen_leave_no_trace_in_its_view(name, data):
    setup = set_up(data, name)
    seat = data.draw(st.sampled_from([None, *range(setup["players"])]))
    seen = set()
    for game in positions(setup, most=60):
        # Worked out from the cards themselves, and not from any view.
        face_up = mask_of(game.discards) | getattr(game, "community", 0)
        for each in range(game.players):
            face_up |= game.revealed(each) if game.over else 0
        seen |= {*map(str, cards_in(face_up | (0 if seat is None else game.hands[seat])))}
        view = game.view(seat)
        assert set(CARD.findall(json.dumps(view.to_dict()))) <= seen
        pickled = [arg for _, arg, _ in genops(pickle.dumps(view)) if isinstance(arg, str)]
        assert {*map(str, view.hand)} <= set(CARD.findall(" ".join(pickled))) <= seen


@every_game
@quick
@given(data=st.data())
def test_swapping_two_unseen_cards_gives_an_equal_view(name, data):
    setup = set_up(data, name) | {"cut": 0}
    deck = data.draw(st.permutations([*map(str, GAMES[name].deck)]))
    mine = new_game(**setup, deck=deck).view(0)
    unseen = [card for card in deck if card not in json.dumps(mine.to_dict())]
    if len(unseen) > 1:
        one, other = map(deck.index, data.draw(st.permutations(unseen))[:2])
        deck[one], deck[other] = deck[other], deck[one]
    theirs = new_game(**setup, deck=deck).view(0)
    # A dealt Tres y Dos moves the turn, for all to see.
    assert mine == theirs or mine.turn != theirs.turn


@every_game
@quick
@given(data=st.data())
def test_a_replay_a_copy_and_a_pickle_are_the_same_game_with_the_same_future(name, data):
    *_, game = positions(set_up(data, name), most=data.draw(st.integers(0, 60)))
    early = game.view(0)
    then = early.to_dict()
    twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    twins.append(loads(game.record().dumps()).replay())
    for each in (game, *twins):
        rng = Random(1)
        for _ in range(80):
            if not each.over:
                each.play(each.turn, rng.choice(each.legal_moves(each.turn)))
    assert all(views(twin) == views(game) for twin in twins)
    assert early.to_dict() == then == pickle.loads(pickle.dumps(early)).to_dict()


@every_game
@quick
@given(data=st.data())
def test_every_event_has_its_sentences(name, data):
    *_, game = positions(set_up(data, name))
    for event in game.view(0).to_dict()["events"]:
        key = f"event.{event['kind']}" + (".you" if event["seat"] == 0 else "")
        assert language("en").say(key, name="Ana", **event).endswith((".", "!", "”"))


@every_game
@quick
@given(data=st.data())
def test_a_game_its_house_rules_and_its_moves_have_their_texts(name, data):
    *_, game = positions(set_up(data, name))
    verbs = {move.verb for _, move in game.record().moves}
    keys = {f"{table}.{name}" for table in ("game", "tagline", "rules")}
    keys |= {f"house-rule.{rule}" for rule in GAMES[name].rules}
    keys |= {f"{screen}.move.{verb}" for screen in ("terminal", "web") for verb in verbs}
    assert keys - language("en").texts.keys() == set()


@every_game
@quick
@given(data=st.data())
def test_copies_of_copies_keep_their_own_pasts(name, data):
    setup = set_up(data, name)
    rng, games = Random(setup["seed"]), [new_game(**setup)]
    for _ in range(60):
        game = rng.choice(games)
        if rng.random() < 0.3:
            games.append(game.copy())
        elif rng.random() < 0.3:
            game.view(0)
        elif not game.over:
            game.play(game.turn, rng.choice(game.legal_moves(game.turn)))
    for game in games[-4:]:
        events, true = game.view(0).events, game.record().replay().view(0)
        assert game.view(0) == true
        for part in (3, -2, slice(4, -1), slice(-9, None), slice(5, 2), slice(None, None, -2)):
            if len(events) > 3:
                assert events[part] == list(true.events)[part]


def test_thousands_of_generations_of_copies_can_be_viewed_and_pickled():
    game = new_game("tres-y-dos", 2, seed=1)
    for _ in range(3000):
        game = game.copy()
        game.play(game.turn, game.legal_moves(game.turn)[-1])
    assert pickle.loads(pickle.dumps(game)).view(0) == game.view(0)
    assert len(game.record().moves) == 3000
