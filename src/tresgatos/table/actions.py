"""What each person at a table may do.

All that anyone does is an action, a short text: :func:`actions` lists a person's, and :func:`act`
carries one out.
"""

from __future__ import annotations

from tresgatos.bots import LEVELS
from tresgatos.errors import IllegalMove, UnreadableMove, quoted
from tresgatos.moves import Move, parse_move
from tresgatos.table import seating
from tresgatos.table.people import Person
from tresgatos.table.table import Table

_HOST_VERBS = ("add-bot", "remove", "start", "next-round", "rematch", "stand-in")
_VERBS = (*_HOST_VERBS, "leave", "back", "sit", "cut")


def plays(table: Table, person: Person) -> list[str]:
    """A person's actions as a player: those that a bot could do for them."""
    if game := table.game:
        return [str(move) for move in game.legal_moves(person.seat)]
    if person not in table.waiting_for():
        return []
    if table.phase == "cutting":
        return [f"cut {cards}" for cards in range(1, len(table.description.deck))]
    if seating.still_to_draw(table.people):
        return ["draw"]
    taken = {each.seat for each in table.people}
    return [f"sit {seat}" for seat in range(table.players) if seat not in taken]


def duties(table: Table, person: Person) -> list[str]:
    """A person's actions that run the table."""
    found = ["back"] if person.stand_in else []
    if person is not table.host:
        return ["leave"] if table.phase == "lobby" and not person.bot else found
    if table.phase == "lobby":
        full = len(table.people) == table.players
        found += ["start"] if full else [f"add-bot {level}" for level in LEVELS]
        found += [f"remove {each.id}" for each in table.people if each is not person]
    elif table.phase == "finished":
        found.insert(0, "rematch" if table.champions() else "next-round")
    for idle in table.waiting_for():
        if not (idle is person or idle.bot or idle.stand_in):
            found.append(f"stand-in {idle.id}")
    return found


def actions(table: Table, person: Person) -> list[str]:
    """All that *person* may do now, moves first."""
    return plays(table, person) + duties(table, person)


def act(table: Table, person: Person, action: str) -> Move | None:
    """Carry out an action, or raise as ``Game.play`` does and change nothing.

    If the action was a move of the game, that move is returned.
    """
    verb, *words = action.lower().split() or [""]
    if table.game and verb not in _VERBS:
        move = parse_move(action)
        table.play(person, move)
        return move
    if refusal := why_not(table, person, action):
        raise refusal
    match verb, *words:
        case ["add-bot", level]:
            table.add_bot(level)
        case ["remove", number]:
            table.people.remove(_numbered(table, number))
        case ["leave"]:
            table.people.remove(person)
        case ["start"]:
            table.start()
        case ["draw"]:
            table.draw_for_seat(person)
        case ["sit", seat]:
            table.sit(person, int(seat))
        case ["cut", cards]:
            table.deal(int(cards))
        case ["next-round" | "rematch"]:
            table.next_round()
        case ["stand-in", number]:
            _numbered(table, number).stand_in = True
        case ["back"]:
            person.stand_in = False
    return None


def why_not(table: Table, person: Person, action: str) -> IllegalMove | UnreadableMove | None:
    """The error that :func:`act` would raise for this action, or ``None`` if it is open."""
    verb, *words = action.lower().split() or [""]
    if table.game and verb not in _VERBS:
        try:
            return table.game.why_not(person.seat, action)
        except UnreadableMove as error:
            return error
    if " ".join([verb, *words]) in actions(table, person):
        return None
    return _refusal(table, person, verb, action)


def _numbered(table: Table, number: str) -> Person:
    return next(person for person in table.people if person.id == int(number))


def _refusal(table: Table, person: Person, verb: str, action: str) -> IllegalMove | UnreadableMove:
    if verb in _HOST_VERBS and person is not table.host:
        return IllegalMove("host-only")
    if table.phase == "lobby" and verb == "start":
        return IllegalMove("empty-seats")
    if table.phase == "lobby" and verb == "add-bot" and len(table.people) == table.players:
        return IllegalMove("table-full")
    if (table.phase, verb) in (("seating", "draw"), ("seating", "sit"), ("cutting", "cut")):
        if person not in table.waiting_for():
            return IllegalMove("not-your-turn")
        if verb == "cut":
            return IllegalMove("cut-range", most=len(table.description.deck) - 1)
        if verb == "sit" and not seating.still_to_draw(table.people):
            return IllegalMove("seat-taken")
    if verb in _VERBS:
        return IllegalMove("not-now", text=quoted(action))
    try:
        parse_move(action)
    except UnreadableMove as error:
        return error
    return IllegalMove("not-now", text=quoted(action))
