"""Users' text in Markdown."""

import re

from tracker.core.model import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$^@{}]|(?<==)=|:(?=//)|(?<=[wW]{3})\.|^[-+=]|(?<=^\d)[.)]")
_LIST_NUMBER = re.compile(r"^(\d{2,})([.)])")


def as_text(text: str) -> str:
    """Escaped so that Markdown shows it as it was typed, with no link, tag or emphasis."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))
