"""Launch, keys, memory and idle CPU, beside the least that a Textual app can be: python -m tests.bench.run"""

import compileall
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.bench.tables import build
from tests.terminal import TermProbe

ROOT = Path(__file__).parents[2]
SIZE = (160, 48)
TABLES = {"usual": (12, 8, 500), "large": (120, 40, 50_000)}
ROUNDS, PRESSES, QUIET = 7, 10, 0.12


def last_paint(terminal, before):
    """Until the picture is final. The word "saved" waits on the disk, so it is timed apart."""
    paints, changed = terminal.paints(QUIET), None
    for seconds, text in paints:
        if (text := text.replace("saving", " saved")) != before:
            changed, before = seconds, text
    assert changed, "nothing changed on the screen"
    return changed, paints[-1][0]


def time_keys(terminal, key, found, name):
    for _ in range(PRESSES):
        before = terminal.text()
        terminal.press(key)
        painted, saved = last_paint(terminal, before)
        found[name].append(painted)
        found["saved"].append(saved)


def measure_floor(found, env):
    with TermProbe([sys.executable, str(ROOT / "tests/bench/floor_app.py")], SIZE, env) as terminal:
        found["launch"].append(terminal.wait_for("count=0;"))
        terminal.settle(0.3)
        time_keys(terminal, "+", found, "key")
        found["memory"].append(terminal.rss_mib())


def measure_tracker(found, env, save, idle):
    with TermProbe([sys.executable, "-m", "tracker", str(save)], SIZE, env, ROOT) as terminal:
        found["launch"].append(terminal.wait_for("? help"))
        terminal.settle(0.3)
        time_keys(terminal, "n", found, "next turn")
        terminal.press("3")
        terminal.settle(QUIET)
        time_keys(terminal, "+", found, "a point of Stress")
        time_keys(terminal, "u", found, "undo")
        x, y = terminal.find("┌ State")[0]
        terminal.mouse("down", x + 3, y)
        terminal.settle(QUIET)
        for step in range(1, PRESSES + 1):
            before = terminal.text()
            terminal.mouse("drag", x + 3 + step, y + step // 3)
            found["a step of a drag"].append(last_paint(terminal, before)[0])
        terminal.press("escape")
        terminal.settle(0.3)
        found["memory"].append(terminal.rss_mib())
        if idle:
            found["idle"].append(terminal.idle_cpu(10))


def report(found):
    floor = {name: median(values) for name, values in found["floor"].items()}
    print(f"floor: launch {floor['launch'] * 1000:.0f} ms, key {floor['key'] * 1000:.1f} ms")
    for table, (characters, states, entries) in TABLES.items():
        print(f"{characters} characters, {states} states, {entries:,} log entries")
        ours = {name: median(values) for name, values in found[table].items()}
        for name in ("launch", "next turn", "a point of Stress", "undo", "a step of a drag"):
            ratio = ours[name] / floor["launch" if name == "launch" else "key"]
            print(f"  {name:<18} {ours[name] * 1000:6.1f} ms  {ratio:.1f}×")
        print(f'  key to "saved"     {ours["saved"] * 1000:6.1f} ms')
        print(
            f"  memory {ours['memory']:.0f} MiB (floor {floor['memory']:.0f}), idle CPU {ours['idle']:.2f}%"
        )


def main():
    compileall.compile_dir(ROOT / "tracker", quiet=1)
    found = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        os.environ["TRACKER_HOME"] = folder
        env = {"PATH": os.environ["PATH"], "TRACKER_HOME": folder}
        # A folder given as an argument keeps the built sessions for the next run.
        built = Path(sys.argv[1]) if sys.argv[1:] else home / "built"
        for table, sizes in TABLES.items():
            if not (built / f"{table}.toml").exists():
                build(built / f"{table}.toml", *sizes)
        for number in range(ROUNDS):
            saves = shutil.copytree(built, home / f"round-{number}")
            measure_floor(found["floor"], env)
            for table in TABLES:
                measure_tracker(found[table], env, saves / f"{table}.toml", idle=number == 0)
            shutil.rmtree(saves)
    report(found)


if __name__ == "__main__":
    main()
