"""Tables in PostgreSQL, for any number of servers. This needs the ``postgres`` extra."""

from tresgatos.room.errors import ServerError

try:
    import psycopg  # noqa: F401
except ImportError:
    raise ServerError("no-psycopg") from None
