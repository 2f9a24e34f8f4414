"""Command lines that a message offers, to be pasted into the user's shell."""

from __future__ import annotations

import os
import shlex
import subprocess
from pathlib import Path


def command(*words: str | Path) -> str:
    """A command line that can be pasted into the user's shell."""
    line = ["tresgatos", *map(str, words)]
    return "  " + (subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line))
