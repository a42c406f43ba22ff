"""The guide explains each of T13's own settings."""

from pathlib import Path

from tracker.core.stored.base_session import Settings
from tracker.games.t13.model import T13Rules

GUIDE = (Path(__file__).parents[2] / "docs" / "t13.md").read_text(encoding="utf-8")


def test_every_setting_has_a_row():
    own_settings = T13Rules.model_fields.keys() - Settings.model_fields.keys()
    assert own_settings
    assert [name for name in own_settings if f"| `{name}` |" not in GUIDE] == []
