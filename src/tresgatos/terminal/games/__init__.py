"""How each game lies on the table: one small file a game, named after it."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from tresgatos.terminal.console.translate import Translator
from tresgatos.terminal.games.layout import Layout


def layout_of(view: dict[str, Any], translator: Translator, names: list[str]) -> Layout:
    """The game's own layout of *view*, or the general one if it has none. *names* run by seat."""
    return _layout_class(view["game"].replace("-", "_"))(view, translator, names)


@cache
def _layout_class(name: str) -> type[Layout]:
    if name not in {module.name for module in iter_modules(__path__)}:
        return Layout
    layout: type[Layout] = import_module(f"{__name__}.{name}").LAYOUT
    return layout
