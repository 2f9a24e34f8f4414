"""Fuzz one of our parsers with atheris: ``python fuzz/parsers.py TARGET [-max_total_time=60]``.

Anything but a refusal with a sentence is a finding, and so is input that doesn't come back the
same. It needs the plain Python build, since atheris can't see into a compiled module.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tresgatos"]):
    import orjson

    import tresgatos
    from tresgatos.errors import Refusal
    from tresgatos.server import messages, refusals
    from tresgatos.table import Table, bot_action, next_bot

WORDS = (
    *("draw", "take", "discard", "announce", "play", "pass", "last card!", "show", "exchange"),
    *("add-bot", "remove", "start", "sit", "cut", "stand-in", "back", "leave", "next-round"),
    *("7H", "10s", "A♥", "null", "true", "[]", "{}", "1e999", "NaN", "-1", "\\ud800", "\\u0000"),
    *("9" * 20, '"deck":', '"rules":', '"cut":', '"commitment":', '"hand_size":', '"exchange":'),
)


def notation(data):
    move = tresgatos.parse_move(data.decode(errors="surrogateescape"))
    assert tresgatos.parse_move(str(move)) == move


def records(data):
    record = tresgatos.loads(data)
    assert tresgatos.loads(record.dumps().encode()).dumps() == record.dumps()
    record.replay()


def socket_messages(data):
    """The first byte picks a table and a person, and the rest is that person's message."""
    saved, moves = POSITIONS[data[0] // 3 % len(POSITIONS)] if data else POSITIONS[0]
    text = data[1:].decode(errors="replace")
    orjson.dumps(messages.id_in(text))
    message = messages.read_message(text)
    if isinstance(message, messages.Act):
        messages.key_of(message.id)
        table = Table.load(json.loads(saved), moves)
        person = table.people[data[0] % len(table.people)]
        before, refusal = table.state_for(person), table.why_not(person, message.action)
        try:
            table.act(person, message.action)
        except Refusal as error:
            assert refusal and refusal.code == error.code and table.state_for(person) == before
            raise
        assert refusal is None
        orjson.dumps([table.save(), table.state_for(person)])


def bots_play(game):
    """A table after each step from its lobby to its first round's end."""
    table = Table(game, 3, seed=1)
    people = [table.join(name) for name in ("Ana", "Boris")]
    yield table
    table.add_bot("normal")
    yield table
    table.start()
    for person in people:
        person.stand_in = True
    while bot := next_bot(table):
        table.act(bot, bot_action(table, bot, "1"))
        yield table


def positions():
    """A saved table with its moves, for each phase of each game."""
    found = {}
    for game in tresgatos.GAMES:
        for table in bots_play(game):
            moves = table.record().moves if table.game else ()
            key = game, table.phase, len(table.people)
            found.setdefault(key, (json.dumps(table.save()), moves))
    return list(found.values())


def sample_records():
    for game in tresgatos.GAMES:
        *_, table = bots_play(game)
        yield table.record().dumps().encode()
        yield table.record().dumps().encode("utf-16")
        deck = tresgatos.GAMES[game].deck
        yield tresgatos.new_game(game, deck=deck, cut=3).record().dumps().encode()


def sample_messages():
    for place in range(3 * len(POSITIONS)):
        act = {"type": "act", "id": "a", "version": 1, "action": WORDS[place % 18] + " 1"}
        yield bytes([place]) + json.dumps(act).encode()
    for kind in ("hello", "why", "hint", "hand-over", "react", "ping"):
        fields = {"id": 1, "token": "t", "action": "draw", "person": 0, "reaction": "wow"}
        yield b"0" + json.dumps({"type": kind, **fields}).encode()


POSITIONS = positions()
TARGETS = {
    "notation": (notation, lambda: [b"play 7H", b"show 2C 5D 7H 9S KS", b"exchange 2c, 10d"]),
    "records": (records, sample_records),
    "messages": (socket_messages, sample_messages),
}


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        raise SystemExit(f"Name a target: {', '.join(TARGETS)}.")
    target, samples = TARGETS[sys.argv[1]]

    def try_input(data):
        try:
            target(data)
        except Refusal as refusal:
            orjson.dumps(refusals.to_dict(refusal))

    # libFuzzer ends the process itself, so the folder is left in the system's temporary one.
    folder = Path(tempfile.mkdtemp(prefix="tresgatos-fuzz-"))
    (corpus := folder / "corpus").mkdir()
    for number, sample in enumerate(samples()):
        (corpus / str(number)).write_bytes(sample)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    flags = [f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", "-seed=1", "-timeout=5"]
    flags += ["-max_total_time=60", "-rss_limit_mb=1024", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], str(corpus), *flags], try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
