import pytest
from stories import hand, legal, play, refused, three_cats

from tresgatos import GAMES, SetupError, new_game

DECK = GAMES["three-cats"].deck
# Five hands of seven leave no stock.
FULL_TABLE = [
    "6C 7C 8C 9C TC JC QC",
    "6D 7D 8D 9D JD AD KC",
    "6H 8H 9H TH JH QH AH",
    "6S 7S 8S 9S TS JS QS",
    "TD QD KD KH KS AC AS",
]


def sizes(game):
    return game.view(None).hand_sizes


def test_c1_two_to_five_play_with_36_cards():
    assert new_game("three-cats").view(None).stock == 36 - 3 * 7 - 1
    assert new_game("three-cats", 5).view(None).stock == 0
    with pytest.raises(SetupError, match="2 to 5 players"):
        new_game("three-cats", 6)


def test_c2_c3_the_deal_and_the_play_start_on_the_dealers_left():
    game = new_game("three-cats", 3, deck=DECK, dealer=1)
    assert hand(game, 2) == {"6C", "9C", "QC", "6D", "9D", "QD", "6H"}
    assert (str(game.view(None).top), game.turn, game.view(None).direction) == ("9H", 2, 1)


@pytest.mark.parametrize("top", ["AH", "KH", "QH", "JH", "6H"])
def test_c2_the_first_face_up_card_has_no_effect(top):
    view = three_cats(["9C 9D", "8C 8D", "7C 7D"], top=top).view(None)
    assert (view.turn, view.direction, view.penalty, view.hand_sizes) == (1, 1, 0, (2, 2, 2))


def test_c4_a_card_matches_in_rank_suit_or_colour():
    game = three_cats(["9C 9D 9S TC", "7S 8H 8D 8C"], top="7H")
    assert legal(game, 1) == {"play 7S", "play 8H", "play 8D", "draw"}
    assert str(refused(game, "1 play 8C")) == "The 8♣ doesn't match the 7♥ in rank, suit or colour."
    assert refused(game, "1 pass").code == "draw-before-pass"


def test_c5_after_drawing_a_match_only_that_card_may_be_played():
    game = three_cats(["9C 9D", "8H 8C"], top="7H", stock="TD")
    play(game, "1 draw")
    assert legal(game, 1) == {"play TD", "pass"}
    assert refused(game, "1 play 8H").code == refused(game, "1 draw").code == "only-drawn-card"
    assert (str(game.view(1).drawn), game.view(0).drawn) == ("TD", None)
    play(game, "1 pass")
    assert game.turn == 0


def test_c5_drawing_no_match_ends_the_turn():
    game = three_cats(["9C 9D", "8H 8C"], top="7H", stock="TS")
    play(game, "1 draw")
    assert (game.turn, sizes(game)) == (0, (2, 3))


def test_c6_with_nothing_to_draw_anyone_may_pass():
    game = three_cats(FULL_TABLE, top="7H")
    assert {"pass", "play 7D"} < legal(game, 1)
    assert refused(game, "1 draw").code == "nothing-to-draw"
    play(game, "1 pass")
    assert game.turn == 2


def test_c6_g4_a_penalty_takes_what_there_is():
    game = three_cats(FULL_TABLE, top="7H")
    play(game, "1 play JD")
    assert "7H" in hand(game, 2)
    assert (sizes(game), game.turn) == ((7, 6, 8, 7, 7), 3)


def test_g4_the_reshuffle_comes_in_the_middle_of_a_penalty():
    hands = [
        "6C 7C 8C 9C TC JC QC KC AC 6S 7S 8S 9S TS JS QS KS",
        "6D 7D 8D 9D TD JD QD KD AD 6H 8H 9H TH JH QH KH AH",
    ]
    game = three_cats(hands, top="7H", stock="AS")
    play(game, "1 play JD")
    assert {"AS", "7H"} < hand(game, 0)
    assert [(event.kind, event.size) for event in game.view(None).events[-4:]] == [
        ("drew-penalty", 1),
        ("reshuffled", 1),
        ("drew-penalty", 1),
        ("forgiven", 2),
    ]


def test_c7_a_second_ace_passes_the_penalty_on():
    game = three_cats(["9C 9D", "AH 8C", "AS 7D"], top="7H")
    play(game, "1 play AH", "2 play AS")
    assert (game.view(0).penalty, legal(game, 0)) == (4, {"draw"})
    assert refused(game, "0 play 9C").code == "answer-the-ace"
    play(game, "0 draw")
    assert (sizes(game), game.turn, game.view(0).penalty) == ((6, 1, 1), 1, 0)
    assert "play 8C" in legal(game, 1)


def test_c7_the_draw_stays_when_there_is_nothing_to_draw():
    hands = [*FULL_TABLE[:2], FULL_TABLE[2].replace("AH", "7H"), *FULL_TABLE[3:]]
    game = three_cats(hands, top="AH", opening_effect=True)
    assert legal(game, 1) == {"play AD", "draw"}
    play(game, "1 draw")
    assert (sizes(game), game.turn, game.view(0).penalty) == ((7,) * 5, 2, 0)


def test_c8_a_king_skips():
    game = three_cats(["9C 9D", "KH 8C", "7S 7D"], top="7H")
    play(game, "1 play KH")
    assert game.turn == 0


def test_c9_a_queen_reverses():
    game = three_cats(["9C 9D", "QH 8C", "7S 7D"], top="7H")
    play(game, "1 play QH", "0 play 9D")
    assert (game.turn, game.view(0).direction) == (2, -1)


@pytest.mark.parametrize(("skips", "turn"), [(False, 0), (True, 1)])
def test_c9_with_two_players_a_queen_skips_only_by_the_house_rule(skips, turn):
    game = three_cats(["9C 9D", "QH 8C"], top="7H", queen_skips_with_two=skips)
    play(game, "1 play QH")
    assert (game.turn, game.view(0).direction) == (turn, -1)


@pytest.mark.parametrize(("card", "drawn"), [("JH", 4), ("6H", 1)])
def test_c10_a_jack_or_a_six_strikes_at_once(card, drawn):
    game = three_cats(["9C 9D", f"{card} 8C", "JS 6S"], top="7H")
    play(game, f"1 play {card}")
    assert (sizes(game), game.turn) == ((2, 1, 2 + drawn), 0)


def test_c11_the_call_is_open_out_of_turn_and_lapses_when_the_hand_grows():
    game = three_cats(["6H 9D 9C", "8H 8D 8C"], top="7H")
    assert refused(game, "1 last-card").code == "call-too-early"
    play(game, "1 play 8H", "0 play 9D", "1 play 8D", "1 last-card")
    assert (game.turn, game.view(0).called) == (0, (False, True))
    assert refused(game, "1 last-card").code == "already-called"
    play(game, "0 play 6H")
    assert game.view(0).called == (False, False)


def test_c12_the_last_card_without_the_call_stays_hidden_and_costs_two():
    game = three_cats(["9C", "JH"], top="7H")
    play(game, "1 play JH")
    assert (sizes(game), game.turn, str(game.view(0).top)) == ((1, 3), 0, "7H")
    assert "JH" not in str(game.view(0).to_dict())


def test_c12_a_waiting_ace_penalty_is_drawn_as_well():
    game = three_cats(["9C", "AS"], top="AH", opening_effect=True)
    play(game, "1 play AS")
    assert (sizes(game), game.view(0).penalty) == ((1, 5), 0)


def test_c13_the_last_card_wins_and_has_no_effect():
    game = three_cats(["9C", "JH"], top="7H")
    play(game, "1 last-card", "1 play JH")
    assert (game.winners, sizes(game), legal(game, 0)) == ((1,), (1, 0), set())
    assert refused(game, "0 last-card").code == "round-over"


@pytest.mark.parametrize(("hand_size", "most"), [(1, 7), (5, 7), (6, 5), (8, 4), (11, 3), (17, 2)])
def test_hand_size_sets_how_many_may_sit(hand_size, most):
    rules = {"hand_size": hand_size}
    assert sizes(new_game("three-cats", most, rules=rules)) == (hand_size,) * most
    with pytest.raises(SetupError, match=f"2 to {most} players" if most > 2 else "only be 2,"):
        new_game("three-cats", most + 1, rules=rules)


def test_without_match_color_only_rank_or_suit_matches():
    game = three_cats(["9C 9D 9S", "7S 8H 8D"], top="7H", match_color=False)
    assert legal(game, 1) == {"play 7S", "play 8H", "draw"}
    assert refused(game, "1 play 8D").code == "no-match-by-suit"


def test_without_stack_aces_an_ace_strikes_at_once():
    game = three_cats(["9C 9D", "AH 8C", "AS 7D"], top="7H", stack_aces=False)
    play(game, "1 play AH")
    assert (sizes(game), game.turn) == ((2, 1, 4), 0)


@pytest.mark.parametrize(
    ("top", "turn", "cards"), [("KH", 2, 2), ("QH", 3, 2), ("JH", 2, 6), ("6H", 2, 3), ("AH", 1, 2)]
)
def test_opening_effect_acts_as_if_the_dealer_had_played(top, turn, cards):
    game = three_cats(["9C 9D", "8C 8D", "7C 7D", "TC TD"], top=top, opening_effect=True)
    assert (game.turn, sizes(game)[1]) == (turn, cards)


def test_draw_until_playable_stops_at_the_first_match():
    game = three_cats(["9C 9D", "8S 8C"], top="7H", stock="TS TC TD TH", draw_until_playable=True)
    play(game, "1 draw")
    assert (sizes(game), legal(game, 1)) == ((2, 5), {"play TD", "pass"})


def test_without_last_card_call_the_last_card_just_wins():
    game = three_cats(["9C", "8H"], top="7H", last_card_call=False)
    assert refused(game, "1 last-card").code == "no-call-rule"
    play(game, "1 play 8H")
    assert game.winners == (1,)
