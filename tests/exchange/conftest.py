import pytest


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """Each test works in a folder of its own, with its own library and saves."""
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
