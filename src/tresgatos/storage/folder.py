"""Where a user's tables, saves and seats are kept."""

from __future__ import annotations

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("tresgatos", appauthor=False)
