import json

import pytest
from click.testing import CliRunner

from wordstep.cli import main


@pytest.fixture
def wordstep(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **keywords: CliRunner().invoke(main, arguments, catch_exceptions=False, **keywords)


@pytest.fixture
def save(tmp_path):
    """Writes rows as JSON Lines."""
    return lambda name, *rows: (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
