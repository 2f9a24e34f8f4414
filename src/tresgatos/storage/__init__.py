"""Where tables are kept: one small interface, with SQLite, PostgreSQL or memory behind it."""

from tresgatos.storage.store import Store, look_up

__all__ = ["Store", "look_up"]
