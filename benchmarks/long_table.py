"""One table, round after round: does a late round cost more than an early one, to play or load?"""

import argparse
import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from protocol import sensible
from room.clients import Client, Server, seated

from tresgatos.storage.sqlite import SqliteStore

SAMPLE = 200


def play(people, rounds):
    """The CPU seconds for a round."""
    began, rng = time.process_time(), random.Random(1)
    for _ in range(rounds):
        for person in people:
            person.catch_up()
            person.act(sensible(person.table, person.plays, rng))
        people[0].act(people[0].catch_up()["actions"][0])
        for person in people:
            person.heard.clear()
    return (time.process_time() - began) / rounds


def load(store):
    began = time.process_time()
    for _ in range(SAMPLE):
        Client(Server(store))
    return (time.process_time() - began) / SAMPLE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    rounds = parser.parse_args().rounds
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(SqliteStore(Path(folder, "old"))) as old,
        closing(SqliteStore(Path(folder, "new"))) as new,
    ):
        veterans, novices = (seated(Server(each), "three-cats-showdown") for each in (old, new))
        for fifth in range(1, 6):
            play(veterans, rounds // 5)
            size = psutil.Process().memory_info().rss / 2**20
            print(f"{size:.1f} MB after {fifth * rounds // 5} rounds", flush=True)
        playing = play(veterans, SAMPLE) / play(novices, SAMPLE)
        print(
            f"Beside a new table: {playing:.2f} times to play, {load(old) / load(new):.2f} to load"
        )


if __name__ == "__main__":
    main()
