"""What sharing costs the GM, and how soon a page follows: python -m tests.bench.sharing"""

import asyncio
import compileall
import multiprocessing
import os
import re
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tornado.websocket import websocket_connect

from tests.bench.run import PRESSES, ROOT, SIZE, TABLES, arguments, build_missing, last_paint
from tests.terminal import TermProbe

CASES = ("usual", "large")
PAGES = 100
QUIET = 0.25
"""Long enough for every page to have had the change."""


def be_pages(url, pipe):
    """Answers each question on the pipe with the time at which each page last heard anything."""

    async def listen():
        heard = {}
        for page in range(PAGES):

            def note(message, page=page):
                heard[page] = time.perf_counter()

            await websocket_connect(f"{url.replace('http', 'ws', 1)}socket", on_message_callback=note)
        while await asyncio.to_thread(pipe.recv):
            pipe.send(list(heard.values()))

    asyncio.run(listen())


@contextmanager
def pages_at(url):
    """In a process of their own, so that reading them does not delay the terminal's clock."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=be_pages, args=(url, theirs))
    process.start()

    def last_heard():
        ours.send(True)
        return ours.recv()

    try:
        yield last_heard
    finally:
        process.kill()
        process.join()


def next_turn(terminal):
    """When the key was pressed, and how long it took to be painted."""
    before, pressed = terminal.text(), time.perf_counter()
    terminal.press("n")
    return pressed, last_paint(terminal, before, QUIET)[0]


def launched(env, save):
    return TermProbe([sys.executable, "-m", "tracker", str(save), "--port", "0"], SIZE, env, ROOT)


def measure(found, alone, sharing):
    """Two copies of one session take the same keys in turn, so that they differ only by the sharing."""
    for terminal in (alone, sharing):
        terminal.wait_for("? help", timeout=60)
        terminal.settle(0.5)
    sharing.press("&")
    found["key to QR code"].append(sharing.wait_for("stop sharing", timeout=60))
    url = re.search(r"http://\S+/", sharing.text())[0]
    sharing.press("escape")
    sharing.settle(0.5)
    found["memory, with no page"].append(sharing.rss_mib() - alone.rss_mib())
    with pages_at(url) as last_heard:
        sharing.wait_for(f"shared with {PAGES}", timeout=60)
        sharing.settle(0.5)
        for _ in range(PRESSES):
            found["key, not sharing"].append(next_turn(alone)[1])
            pressed, painted = next_turn(sharing)
            heard = last_heard()
            assert len(heard) == PAGES and min(heard) > pressed, "a page missed the change"
            found[f"key, with {PAGES} pages"].append(painted)
            found["key to the last page"].append(max(heard) - pressed)
        found[f"memory, with {PAGES} pages"].append(sharing.rss_mib() - alone.rss_mib())


def report(case, found):
    print("{}: {} characters, {} states, {:,} log entries".format(case, *TABLES[case]))
    for name, values in found.items():
        if name.startswith("memory"):
            print(f"  {name:<24} {median(values):+6.1f} MiB")
        else:
            ratio = median(values) / median(found["key, not sharing"])
            beside = f"{ratio:.2f}×" if name.startswith("key,") else f"at worst {max(values) * 1000:.0f} ms"
            print(f"  {name:<24} {median(values) * 1000:6.1f} ms  {beside}")


def main():
    options = arguments("sharing", CASES)
    compileall.compile_dir(ROOT / "tracker", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRACKER_HOME"] = folder
        env = {"PATH": os.environ["PATH"], "TRACKER_HOME": folder, "TRACKER_HOST": "127.0.0.1"}
        built = options.folder or Path(folder) / "built"
        for case in options.case or CASES:
            build_missing(built, [case])
            found = defaultdict(list)
            for _ in range(options.rounds):
                one, two = (shutil.copytree(built, Path(folder, "round", n)) / f"{case}.toml" for n in "ab")
                with launched(env, one) as alone, launched(env, two) as sharing:
                    measure(found, alone, sharing)
                shutil.rmtree(Path(folder, "round"))
            report(case, found)


if __name__ == "__main__":
    main()
