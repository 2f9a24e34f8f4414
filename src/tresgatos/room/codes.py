"""A table's code."""

from __future__ import annotations

import re
from random import Random

# No vowels, so that a code spells no word, and none of 0, 1, L and Y, which pass for others.
LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 7
_CODE = re.compile(f"[{LETTERS}]{{{LENGTH}}}")


def new_code(random: Random) -> str:
    return "".join(random.choice(LETTERS) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code that someone has typed, in any case and with spaces or dashes, if it can be one."""
    code = re.sub(r"[\s-]", "", typed).upper()
    return code if _CODE.fullmatch(code) else None
