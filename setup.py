"""Compiles the hot modules with mypyc. Where that fails, the same source runs as plain Python."""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

HOT = [
    "cards.py",
    "shuffle.py",
    "moves.py",
    "engine.py",
    "games/poker.py",
    "games/showdown.py",
    "games/three_cats.py",
    "games/tres_y_dos.py",
    "bots/dice.py",
    "bots/strategy.py",
    "bots/network.py",
    "bots/fitted.py",
    "bots/three_cats_showdown.py",
    "bots/three_cats/memory.py",
    "bots/three_cats/runs.py",
    "bots/three_cats/facts.py",
    "bots/three_cats/thumb.py",
    "bots/three_cats/strategy.py",
    "bots/tres_y_dos/memory.py",
    "bots/tres_y_dos/facts.py",
    "bots/tres_y_dos/thumb.py",
    "bots/tres_y_dos/strategy.py",
]


class BuildOrLeavePlain(build_ext):
    """Builds all of the extensions or, without a working C compiler, none."""

    def run(self):
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"tresgatos stays plain Python, which is slower: {error}")
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)
            self.extensions = []

    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            # A fused multiply-add rounds differently, and a bot must choose alike on any machine.
            extension.extra_compile_args += ["-ffp-contract=off", "-Wno-error", "-g0"]
            if sys.platform == "linux":
                # Lets the compiler inline one rule into another.
                extension.extra_compile_args += ["-fno-semantic-interposition"]
        super().build_extension(extension)


def extensions():
    # In an editable install, compiled files would hide later edits to the source.
    if os.environ.get("TRESGATOS_PLAIN") or "editable_wheel" in sys.argv:
        return []
    from mypyc.build import mypycify

    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    return mypycify(flags + [f"src/tresgatos/{name}" for name in HOT], group_name="tresgatos")


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOrLeavePlain})
