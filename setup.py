"""Compiles the hot modules with mypyc. Where that fails, the same source runs as plain Python."""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGE = Path("src/tresgatos")
# Every game and every bot is found here, since a plain class can't extend a compiled one.
CORE = ("cards.py", "shuffle.py", "moves.py", "log.py", "engine.py", "array_words.py")
HOT = [PACKAGE / name for name in CORE] + [
    path
    for folder in ("games", "knowledge", "bots")
    for path in sorted((PACKAGE / folder).rglob("*.py"))
    if path.name not in ("__init__.py", "coach.py", "habits.py", "reasons.py", "reviews.py")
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
                # One rule may be inlined into another, and Python is called directly.
                extension.extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
        super().build_extension(extension)


def has_compiler():
    """Translating to C takes half a minute, which is wasted where nothing can compile it."""
    from distutils.ccompiler import new_compiler  # This is setuptools' copy.
    from distutils.sysconfig import customize_compiler

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text("int probe;\n")
        try:
            customize_compiler(compiler := new_compiler())
            compiler.compile([str(Path(folder, "probe.c"))], output_dir=folder)
        except (CCompilerError, ExecError, PlatformError):
            return False
    return True


def extensions():
    # In an editable install, compiled files would hide later edits to the source.
    if os.environ.get("TRESGATOS_PLAIN") or "editable_wheel" in sys.argv or not has_compiler():
        return []
    from mypyc.build import mypycify

    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    return mypycify(flags + [path.as_posix() for path in HOT], group_name="tresgatos")


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOrLeavePlain})
