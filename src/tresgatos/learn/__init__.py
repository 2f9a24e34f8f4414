"""Tutorials and replays, played on the engine and handed to the page as data."""
