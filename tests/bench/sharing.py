"""What sharing costs the GM, and how soon a page follows: python -m tests.bench.sharing"""

import asyncio
import compileall
import json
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
PARTY = [f"Hero{number:03}" for number in range(8)]
QUIET = 0.25
"""Long enough for every page to have had the change."""


def be_pages(url, pipe):
    """Answers each question on the pipe with the time at which each page last heard anything.

    A question is a list of PCs, for whose seats the first pages then ask.
    """

    async def listen():
        heard, sockets = {}, []
        for page in range(PAGES):

            def note(message, page=page):
                heard[page] = time.perf_counter()

            address = f"{url.replace('http', 'ws', 1)}socket"
            sockets.append(await websocket_connect(address, on_message_callback=note))
        while True:
            for socket, name in zip(sockets, await asyncio.to_thread(pipe.recv), strict=False):
                await socket.write_message(json.dumps({"kind": "sit", "name": name}))
            pipe.send(list(heard.values()))

    asyncio.run(listen())


@contextmanager
def pages_at(url):
    """In a process of their own, so that reading them does not delay the terminal's clock."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=be_pages, args=(url, theirs))
    process.start()

    def last_heard(asking_for=()):
        ours.send(asking_for)
        return ours.recv()

    try:
        yield last_heard
    finally:
        process.kill()
        process.join()


def timed(terminal, key):
    """When the key was pressed, and how long it took to be painted."""
    before, pressed = terminal.text(), time.perf_counter()
    terminal.press(key)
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
        measure_turns(found, alone, sharing, last_heard, f"with {PAGES} pages")
        seat_the_party(alone, sharing, last_heard)
        measure_turns(found, alone, sharing, last_heard, f"and {len(PARTY)} seats")
        for press in range(PRESSES):
            sharing.send(":clear party blessed" if press % 2 else ":effect party blessed mod=1")
            sharing.settle(QUIET)
            pressed, _ = timed(sharing, "enter")
            found["every sheet, to the last page"].append(wait_after(pressed, last_heard))
        found["memory, after every sheet"].append(sharing.rss_mib() - alone.rss_mib())


def wait_after(pressed, last_heard):
    heard = last_heard()
    assert len(heard) == PAGES and min(heard) > pressed, "a page missed the change"
    return max(heard) - pressed


def measure_turns(found, alone, sharing, last_heard, how):
    for _ in range(PRESSES):
        found["key, not sharing"].append(timed(alone, "n")[1])
        pressed, painted = timed(sharing, "n")
        found[f"key, {how}"].append(painted)
        found[f"to the last page, {how}"].append(wait_after(pressed, last_heard))
    found[f"memory, {how}"].append(sharing.rss_mib() - alone.rss_mib())


def seat_the_party(alone, sharing, last_heard):
    for terminal in (alone, sharing):
        terminal.send(f":set {','.join(PARTY)} pc=yes\r")
        terminal.settle(0.5)
    last_heard(asking_for=PARTY)
    sharing.wait_for("Asking for a seat", timeout=60)
    sharing.settle(0.5)
    sharing.send(":seat party\r")
    sharing.wait_for(f"{PARTY[-1]}'s seat", timeout=60)
    sharing.settle(0.5)


def report(case, found):
    print("{}: {} characters, {} states, {:,} log entries".format(case, *TABLES[case]))
    for name, values in found.items():
        if name.startswith("memory"):
            print(f"  {name:<34} {median(values):+6.1f} MiB")
        else:
            ratio = median(values) / median(found["key, not sharing"])
            beside = f"{ratio:.2f}×" if name.startswith("key,") else f"at worst {max(values) * 1000:.0f} ms"
            print(f"  {name:<34} {median(values) * 1000:6.1f} ms  {beside}")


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
