"""The table server. ``docs/protocol.md`` describes its wire, and ``docs/hosting.md`` running it.

``routes`` turns requests and sockets into a room's events, ``rooms`` carries out what the rooms
answer, and ``network`` holds what every connection passes through first.
"""
