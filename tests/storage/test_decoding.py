import os
import zlib

import pytest

from tracker.core.errors import Refusal
from tracker.storage.decoding import decode, read_bytes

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
    assert decode(text.encode("cp1252")) == text


def test_a_dos_end_of_file_mark_is_dropped():
    assert decode(b"a = 1\r\n\x1a") == "a = 1\r\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("a\nZoë\n".encode() + "José".encode("cp1252"), "mixes UTF-8 with another encoding on line 3"),
        ("a\nb\nc".encode("utf-16")[:-1], "damaged on line 3"),
        (b"\xef\xbb\xbfa\nJos\xe9", "damaged on line 2"),
        ('name = "Иван Петров"'.encode("cp1251"), "neither Unicode nor Windows-1252"),
        ('name = "José"'.encode("mac-roman"), "neither Unicode nor Windows-1252"),
        ('name = "Renée"'.encode("cp850"), "neither Unicode nor Windows-1252"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (zlib.compress(bytes(range(256)) * 9), "binary"),
        (b"format = 1\n" + b"\0" * 4096, "binary"),
        (b"\0" * 4096, "binary"),
    ],
    ids=range(10),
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
