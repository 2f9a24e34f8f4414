"""Compiles the hot modules with mypyc. Where that fails, the same source runs as plain Python."""

import os
import sys

from setuptools import setup

HOT = [
    "cards.py",
    "shuffle.py",
    "moves.py",
    "engine.py",
    "games/poker.py",
    "games/showdown.py",
    "games/three_cats.py",
    "games/tres_y_dos.py",
]


def extensions():
    # In an editable install, compiled files would hide later edits to the source.
    if os.environ.get("TRESGATOS_PLAIN") or "editable_wheel" in sys.argv:
        return []
    from mypyc.build import mypycify

    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    return mypycify(flags + [f"src/tresgatos/{name}" for name in HOT], group_name="tresgatos")


setup(ext_modules=extensions())
