"""What happens after a bug: the details go to a file, and the GM gets one line."""

import traceback
from datetime import datetime

from tracker.storage.places import data_folder


def report(error: BaseException) -> str:
    """Neither local variables nor the error's own text are written: both can hold the table's secrets."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    short = f"That hit a bug in Table Tracker ({type(error).__name__}). Your session is safe."
    try:
        path = data_folder() / "crash.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {type(error).__qualname__}\n{frames}\n")
    except OSError:
        return short
    return f"{short} Details: {path}"
