"""Reaching a table on a server."""
