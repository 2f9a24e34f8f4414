"""The look of the lab's printed tables."""

from __future__ import annotations

from rich import box
from rich.table import Table


def figures_table(heading: str, *figures: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(heading, overflow="fold")
    for figure in figures:
        table.add_column(figure, justify="right", no_wrap=True)
    return table
