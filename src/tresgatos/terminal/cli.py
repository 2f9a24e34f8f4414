"""The ``tresgatos`` command."""

from __future__ import annotations

import sys
from contextlib import suppress
from importlib import import_module

import typer

from tresgatos.errors import RecordError, Refusal

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def menu() -> None:
    """Tres y Dos, Three Cats and Three Cats Showdown."""


for module, names in (("serve_command", ("serve", "backup")), ("simulate_command", ("simulate",))):
    with suppress(ModuleNotFoundError):
        for name in names:
            app.command()(getattr(import_module(f"tresgatos.terminal.{module}"), name))


def main() -> None:
    try:
        app(prog_name="tresgatos")
    except (Refusal, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(1 if isinstance(error, RecordError) and error.readable else 2)
