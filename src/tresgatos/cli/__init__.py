"""The ``tresgatos`` command: one file for each of its commands."""
