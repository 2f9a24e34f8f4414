import json

import pytest

from tresgatos import GAMES, IllegalMove, SetupError, UnreadableMove, loads
from tresgatos.cards import RANKS
from tresgatos.shuffle import commitment
from tresgatos.table import Table, bot_action, next_bot
from tresgatos.table.seating import choosing_order, still_to_draw


def table_of(game, players, **settings):
    table = Table(game, players, **settings)
    for name in ("Ana", "Boris", "Cleo", "Dani", "Eva", "Fede", "Gala")[:players]:
        table.join(name)
    table.act(table.host, "start")
    return table


def drawn(players, seed):
    table = table_of("tres-y-dos", players, seed=seed)
    while waiting := still_to_draw(table.people):
        table.act(waiting[-1], "draw")
    return table


def steps(table):
    """Stand-ins play the table to the end of a round."""
    for person in table.people:
        person.stand_in = True
    for step in range(5000):
        if not (person := next_bot(table)):
            return
        table.act(person, bot_action(table, person, seed=str(step)))
        yield table
    pytest.fail("The round didn't end.")


def code_of(table, person, action):
    before = table.save()
    with pytest.raises(IllegalMove) as caught:
        table.act(person, action)
    assert table.save() == before
    return caught.value.code


def test_the_host_fills_the_lobby_and_starts():
    table = Table("three-cats", 3)
    ana, other = table.join("Ana"), table.join("  ana ")
    assert (table.host, other.name, table.actions(other)) == (ana, "ana 2", ["leave"])
    assert code_of(table, ana, "start") == "empty-seats"
    assert code_of(table, other, "add-bot easy") == "host-only"
    table.act(ana, f"remove {other.id}")
    table.act(ana, "ADD-BOT  easy")
    table.act(ana, "add-bot expert")
    assert code_of(table, ana, "add-bot easy") == "table-full"
    assert code_of(table, ana, "play 7H") == "not-now"
    with pytest.raises(UnreadableMove):
        table.act(ana, "dance")
    table.act(ana, "start")
    assert (table.phase, table.round) == ("playing", 1)
    with pytest.raises(IllegalMove, match="already started"):
        table.join("Late")


@pytest.mark.parametrize("name", ["", " ", "x" * 25, "a\x1b[2J", "a\u202eb", "\ud800", "\u200d"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(SetupError):
        Table("three-cats").join(name)


@pytest.mark.parametrize("name", ["<b>x</b>", "Борис", "👨\u200d👩\u200d👧", "x" * 24])
def test_any_other_name_is_kept_as_typed(name):
    assert Table("three-cats").join(name).name == name


def test_t2_only_those_who_tie_draw_again_and_only_among_themselves():
    ties = 0
    for seed in range(60):
        people = drawn(7, seed).people
        assert len({person.draws[0] for person in people}) == 7
        ranks = [[RANKS.index(card[0]) for card in each.draws] for each in choosing_order(people)]
        assert ranks == sorted(ranks, reverse=True)
        for mine in ranks:
            assert sum(other[: len(mine)] == mine for other in ranks) == 1
            assert len(mine) == 1 or sum(other[: len(mine) - 1] == mine[:-1] for other in ranks) > 1
            ties += len(mine) > 2
    assert ties


def test_t2_t3_the_highest_card_sits_first_and_deals_and_the_dealers_left_cuts():
    table = drawn(3, seed=5)
    high, middle, low = choosing_order(table.people)
    assert code_of(table, low, "sit 0") == "not-your-turn"
    table.act(high, "sit 2")
    assert code_of(table, middle, "sit 2") == "seat-taken"
    table.act(middle, "sit 1")
    assert (table.round, table.commitment, table.plays(low)) == (0, None, ["sit 0"])
    table.act(low, "sit 0")
    state = table.state_for(low)
    assert (state["phase"], state["round"], state["view"]) == ("cutting", 1, None)
    assert state["commitment"] == commitment("5")
    assert table.plays(low) == [f"cut {cards}" for cards in range(1, 52)]
    assert code_of(table, high, "cut 9") == "not-your-turn"
    assert code_of(table, low, "cut 52") == "cut-range"
    table.act(low, "cut 9")
    record = table.record().to_dict()
    assert (record["dealer"], record["cut"]) == (2, 9)
    assert record["players"] == [low.name, middle.name, high.name]


def test_c2_the_first_dealer_is_picked_at_random():
    assert {table_of("three-cats", 3, seed=seed).dealer for seed in range(30)} == {0, 1, 2}


@pytest.mark.parametrize(
    ("game", "passes"), [("tres-y-dos", -1), ("three-cats", 1), ("three-cats-showdown", 1)]
)
def test_g6_the_deal_passes_until_someone_has_won_the_match(game, passes):
    table, seeds = table_of(game, 3, to=2, seed=1), []
    while True:
        list(steps(table))
        seeds.append(table.record().setup.seed)
        if table.champions():
            break
        dealer = table.dealer
        assert code_of(table, table.host, "rematch") == "not-now"
        table.act(table.host, "next-round")
        assert table.dealer == (dealer + passes) % 3
    assert table.round == len(set(seeds)) >= 2
    assert [person.wins for person in table.champions()] == [2]
    table.act(table.host, "rematch")
    assert (table.round, [person.wins for person in table.people]) == (len(seeds) + 1, [0, 0, 0])


def test_g6_a_shared_win_counts_for_each_and_can_share_the_match():
    for seed in range(1000):
        *_, table = steps(table_of("three-cats-showdown", 7, seed=seed))
        if len(table.game.winners) > 1:
            break
    assert [person.seat for person in table.champions()] == list(table.game.winners)
    assert len(table.champions()) > 1


@pytest.mark.parametrize("game", GAMES)
def test_a_table_saved_at_any_step_loads_the_same_and_never_shows_its_seed(game):
    for table in steps(table_of(game, 2)):
        moves = [(seat, str(move)) for seat, move in table.record().moves] if table.game else []
        twin = Table.load(json.loads(json.dumps(table.save())), moves)
        for person, same in zip(table.people, twin.people, strict=True):
            assert twin.state_for(same) == table.state_for(person)
            assert not table.round or table.save()["seed"] not in str(table.state_for(person))


def test_the_host_gives_an_idle_seat_to_a_stand_in_and_its_owner_takes_it_back():
    table = next(t for seed in range(9) if (t := table_of("three-cats", 2, seed=seed)).dealer == 0)
    ana, boris = table.people
    assert next_bot(table) is None
    table.act(ana, f"stand-in {boris.id}")
    assert next_bot(table) is boris
    table.act(boris, "back")
    assert next_bot(table) is None


def test_a_table_resumes_from_a_record():
    table = next(steps(table_of("three-cats", 2, seed=3)))
    resumed = Table.resume(loads(table.record().dumps()), [None, "easy"], to=3, wins=[1, 0])
    assert resumed.game.view(0) == table.game.view(0)
    assert (resumed.round, resumed.host.name, resumed.host.wins) == (2, "Ana", 1)
