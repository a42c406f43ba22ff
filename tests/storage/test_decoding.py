import os
import zlib

import pytest

from tracker.core.errors import Refusal
from tracker.storage.decoding import decode, read_bytes, read_text
from tracker.storage.load import session_from_bytes
from tracker.storage.save import SaveFile

WESTERN = 'name = "Zoë “José” Müller – 5 €"\n'
WORLDWIDE = 'name = "Иван 山田 🎲 一"\n'
UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("mark", ["", "\ufeff", "\ufeff\ufeff"])
@pytest.mark.parametrize("text", [WESTERN, WORLDWIDE, "a = 1"])
def test_unicode_is_read_with_or_without_its_mark(encoding, mark, text):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("text", [WESTERN, "JOSÉ’S café, Zoë", "Größe", "Šárka Žáková", "it’s", "wait…no"])
def test_windows_1252_is_read(text):
    assert read_text(text.encode("cp1252")) == (text, True)
    assert read_text(text.encode()) == (text, False)


def test_plain_letters_and_a_named_encoding_are_no_guess():
    assert read_text(b"Name\nAda") == ("Name\nAda", False)
    assert read_text("Łukasz".encode("cp1250"), "cp1250") == ("Łukasz", False)


def test_the_gm_is_told_of_a_save_read_as_windows_1252(tmp_path):
    text = 'format = 1\n[[cast]]\nname = "Zoë"\n'
    path, notices = tmp_path / "typed.toml", []
    session_from_bytes(text.encode("utf-16"), path.name, notices.append)
    assert notices == []
    path.write_bytes(text.encode("cp1252"))
    save = SaveFile.open(path, "a test")
    assert "typed.toml was read as Windows-1252" in save.take_notices()[0]
    path.write_bytes(text.replace("Zoë", "Renée").encode("cp1252"))
    assert save.take_edit()
    assert "typed.toml was read as Windows-1252" in save.take_notices()[0]
    save.close()


def test_a_dos_end_of_file_mark_is_dropped():
    assert decode(b"a = 1\r\n\x1a") == "a = 1\r\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("a\nb\nc".encode("utf-16")[:-1], "Line 3 cannot be read as utf-16"),
        (b"\xef\xbb\xbfa\nJos\xe9", "Line 2 cannot be read as utf-8"),
        ("a\nb\nGrün".encode("cp850"), "Line 3 cannot be read as cp1252"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (zlib.compress(bytes(range(256)) * 9), "binary"),
        (b"format = 1\n" + b"\0" * 4096, "binary"),
        (b"\0" * 4096, "binary"),
    ],
    ids=range(7),
)
def test_what_would_come_out_garbled_is_refused_by_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        decode(data)


def test_only_an_ordinary_file_within_the_limit_is_read(tmp_path):
    (tmp_path / "ten").write_bytes(b"0123456789")
    assert read_bytes(tmp_path / "ten", most=10) == b"0123456789"
    for name, cause in [
        ("ten", "larger than the limit of 9 bytes"),
        ("none", "There is no file"),
        (".", "is a folder"),
        ("ten/inside", "Cannot read|There is no file"),
        ("a\0b", "Cannot read"),
        ("long" * 100, "Cannot read"),
    ]:
        with pytest.raises(Refusal, match=cause):
            read_bytes(tmp_path / name, most=9)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_for_a_writer(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match="pipe or a device"):
        read_bytes(tmp_path / "pipe")
