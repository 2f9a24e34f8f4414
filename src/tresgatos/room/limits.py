"""The limits within one table. The server has more, on sizes and addresses."""

from tresgatos.room.rate import Rate

MESSAGES = Rate("too-fast", 200, 1 / 50)  # A connection.
HINTS = Rate("too-many-hints", 10, 2)  # A person.
REACTIONS = Rate("too-fast", 5, 1)  # A person.
#: A client that keeps on after this many refusals in a row for its speed is disconnected.
MAX_TOO_FAST = 1000
MAX_CONNECTIONS_A_PERSON = 8
MAX_SPECTATORS = 100
#: Inputs that may wait while the store is being asked. Past this, clients' are refused.
MAX_WAITING = 512
