"""Telling the GM something beside a call's own output."""

import sys


def warn(notice: str) -> None:
    print(notice, file=sys.stderr, flush=True)
