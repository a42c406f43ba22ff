import io
import sys

import pytest

from tests.exchange.support import table, write
from tracker.cli import main
from tracker.library.file import personal_library


def test_a_roster_read_as_windows_1252_says_so_and_another_encoding_can_be_named():
    write("party.csv", "Name,HP\nŁukasz Żuraw,10\n", "cp1250")
    assert "party.csv was read as Windows-1252" in table().do("import party.csv").text
    played = table()
    assert played.do("import party.csv encoding=cp1250").text == "Imported Łukasz Żuraw from party.csv."


def test_a_save_that_is_imported_is_read_in_the_same_way():
    write("old.toml", 'format = 1\n[[cast]]\nname = "Łukasz"\n', "cp1250")
    assert "old.toml was read as Windows-1252" in table().do("import old.toml").text
    assert table("import old.toml encoding=windows-1250").get("cast") == ["Łukasz"]


def test_a_library_read_as_windows_1252_says_so():
    write(personal_library().path, 'format = 1\n[[cast]]\nname = "Zoë"\n', "cp1252")
    for line in ("library", "import library"):
        assert "library.toml was read as Windows-1252" in table().do(line).text


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", "idna", "undefined", "unicode_escape"])
def test_what_is_no_encoding_is_refused(name):
    write("party.csv", "Name\nAda\n")
    assert f'There is no encoding "{name}"' in table().refused(f"import party.csv encoding={name}")


@pytest.fixture
def run_script(capsys, monkeypatch):
    def run(script, *flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script)))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        return main(["do", "friday", *flags]), *capsys.readouterr()

    main(["new", "friday"])
    capsys.readouterr()
    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"])
def test_a_script_runs_in_any_promised_encoding(run_script, encoding):
    status, out, err = run_script("\nadd Jäger\nadd Zoë\n\x1a".encode(encoding))
    assert (status, out) == (0, "Added Jäger.\nAdded Zoë.\n")
    assert err.count("read as Windows-1252") == (encoding == "cp1252")


def test_a_line_that_cannot_be_read_is_refused_like_any_other(run_script):
    status, out, err = run_script(b"add Ada\nadd Gr\x81n\nadd Bo\n", "--keep-going")
    assert (status, out) == (1, "Added Ada.\nAdded Bo.\n")
    assert "Not run: add Gr" in err and "Save it as UTF-8" in err


def test_a_zero_byte_does_not_make_one_line_of_a_script_utf_16(run_script):
    script = "add Ada hp=12 will=9\n# The rest is notes on her\nnote A\0da Owes 5 € to José\n"
    status, _, err = run_script(script.encode())
    assert status == 1 and "Not run: note A" in err and "zero byte" in err
