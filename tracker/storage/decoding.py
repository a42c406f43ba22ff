"""Reading a file that a person saved: bounded in size, in whichever encoding their editor chose."""

import codecs
import re
import stat
from pathlib import Path

from tracker.core import limits
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.storage.atomic import reason

# UTF-32 comes first, since its little-endian mark starts like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_SAMPLE = 4096
_RESAVE = "Save it as UTF-8 text."


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    shown = printable(str(path))
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise Refusal(f"{shown} is a folder. Name a file in it.")
        if not stat.S_ISREG(mode):
            raise Refusal(f"{shown} is a pipe or a device. Name an ordinary file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {shown}. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {shown}: {reason(error)}.") from None
    if len(data) > most:
        raise Refusal(f"{shown} is larger than the limit of {size(most)}. Check that it is the right file.")
    return data


def size(count: int) -> str:
    return f"{count / 2**20:g} MB" if count >= 2**20 else f"{count:,} bytes"


def decode(data: bytes) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or _wide_encoding(data[:_SAMPLE])
    try:
        text = data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if marked:
            line = data[: error.start].decode(marked).count("\n") + 1
            raise Refusal(f"The file starts as {marked} but is damaged on line {line}. {_RESAVE}") from None
        _refuse_binary(data.decode("latin-1"))
        text = _windows_text(data, error.start)
    # DOS tools end a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    _refuse_binary(text)
    return text


def _wide_encoding(sample: bytes) -> str | None:
    """UTF-16 or UTF-32 without a mark, known by where the zero bytes of its plain letters fall."""
    if b"\0" not in sample:
        return None
    if len(sample) % 4 == 0:
        for name, high, next_highest in (("UTF-32-LE", 3, 2), ("UTF-32-BE", 0, 1)):
            if not any(sample[high::4]) and max(sample[next_highest::4]) <= 0x10:
                return name
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(sample) // 16):
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    return None


def _refuse_binary(text: str) -> None:
    sample = text[:_SAMPLE]
    controls = len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]", sample))
    if "\0" in text or controls > max(2, len(sample) // 50):
        raise Refusal(f"The file holds binary data, not text. {_RESAVE}")


def _windows_text(data: bytes, first_stray: int) -> str:
    """Almost any bytes pass for Windows-1252, so first rule out what would come out garbled."""
    line = data.count(b"\n", 0, first_stray) + 1
    as_utf8 = data.decode("UTF-8", "ignore")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    stray = len(data) - len(as_utf8.encode())
    if sound >= stray or re.search(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]", data):
        raise Refusal(
            f"The file mixes UTF-8 with another encoding on line {line}. Retype that line's accents."
        )
    sample = data[first_stray : first_stray + 16 * _SAMPLE]
    in_runs = sum(map(len, re.findall(rb"[\xc0-\xff]{4,}", sample)))
    other_script = 2 * in_runs > len(re.findall(rb"[\x80-\xff]", sample))
    # What is an accented small letter on an old Mac or in DOS is a sign or a capital here, or nothing.
    other_system = re.search(rb"[\x81\x8d\x8f\x90\x9d]|[a-z][\x82-\x84\x86-\x8c\x8e\x9f][a-z]", data)
    if other_script or other_system or re.search(rb"[a-z]\x8e", data):
        raise Refusal(f"The file is neither Unicode nor Windows-1252, from line {line} on. {_RESAVE}")
    return data.decode("cp1252")
