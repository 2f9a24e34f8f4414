"""What whoever runs the server may choose. The command's help explains each one."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from tresgatos.storage.folder import data_folder

DEFAULT_PORT = 8032


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    #: ``None`` is the default port, or any free one if that is busy.
    port: int | None = None
    data: Path = field(default_factory=data_folder)
    #: A PostgreSQL URL, in place of ``data``. It may hold a password.
    database: str | None = field(default=None, repr=False)
    public_url: str | None = None
    bot_delay: float = 1.0
    away_after: float = 30.0
    unload_after: float = 60.0
    keep_days: float = 30.0
    max_tables: int = 2000
    rate_limits: bool = True
    trust_proxy: str | None = None
    metrics: bool = False
    runtime: Path | None = None
    #: The command, but for its port, that starts this server again for the home network.
    lan_command: str | None = None
