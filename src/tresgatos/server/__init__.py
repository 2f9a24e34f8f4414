"""The table server. ``docs/protocol.md`` describes its wire, and ``docs/hosting.md`` running it.

A message goes from ``sockets`` to a ``room``, which changes its ``kept`` table, waits for the
``ledger`` to put the change in the ``store``, and only then tells everyone through ``wire``.
"""
