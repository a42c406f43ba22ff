import pytest


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    """Each test works in a folder of its own."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
