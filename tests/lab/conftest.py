import sys
from textwrap import dedent

import pytest


@pytest.fixture
def write_module(tmp_path, monkeypatch):
    """Saves a user's module in an empty current folder, and forgets it afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    names = set()

    def write(name, source):
        (tmp_path / f"{name}.py").write_text(dedent(source), encoding="utf-8")
        sys.modules.pop(name, None)
        names.add(name)

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield write
    for name in names:
        sys.modules.pop(name, None)
