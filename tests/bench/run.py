"""Launch, keys, memory and idle CPU, beside the least that a Textual app can be: python -m tests.bench.run"""

import argparse
import compileall
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tests.bench.tables import (
    build,
    build_dense_map,
    build_limit_map,
    set_up_fifth_edition,
    set_up_gurps,
    set_up_t13,
    set_up_unknown_armies,
    set_up_with_scenes,
    stock_the_library,
)
from tests.terminal import TermProbe

ROOT = Path(__file__).parents[2]
SIZE = (160, 48)
TABLES = {
    "one-game": (12, 8, 500, set_up_gurps),
    "usual": (12, 8, 500),
    "fifth-edition": (12, 0, 500, set_up_fifth_edition),
    "scenes": (12, 8, 1200, set_up_with_scenes),
    "large": (120, 40, 50_000),
}
LAUNCH_ONLY = {
    "own-keys": TABLES["usual"],
    "unknown-armies": (12, 0, 500, set_up_unknown_armies),
    "t13": (12, 8, 500, set_up_t13),
}
OWN_KEYS = 'next-turn = "space"\npalette = "n"\nhurt = "é"\n'
"""The keys.toml of the case `own-keys`."""
MAPS = {"dense-map": build_dense_map, "limit-map": build_limit_map}
CASES = [*TABLES, *LAUNCH_ONLY, *MAPS]
ROUNDS, PRESSES, QUIET = 7, 10, 0.12
LAUNCHES = 6
"""In each round, since one launch varies far more than one key."""
EVENING = 1000
"""Actions, after which memory is measured again."""
MAP_QUIET = 0.5
"""A crowded map may think for longer than QUIET before it paints."""


def last_paint(terminal, before, quiet=QUIET):
    """Until the picture is final. The word "saved" waits on the disk, so it is timed apart."""
    paints, changed = terminal.paints(quiet), None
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


def time_menu(terminal, found):
    for _ in range(PRESSES):
        before = terminal.text()
        terminal.press(" ")
        found["Space"].append(last_paint(terminal, before)[0])
        terminal.press("escape")
        terminal.settle(0.3)


def time_drag(terminal, corner, found, quiet):
    """Leaves the box in hand, and returns where the pointer is."""
    x, y = corner
    terminal.mouse("down", x + 3, y)
    terminal.settle(quiet)
    for step in range(1, PRESSES + 1):
        before, at = terminal.text(), (x + 3 + step, y + step // 3)
        terminal.mouse("drag", *at)
        found["a step of a drag"].append(last_paint(terminal, before, quiet)[0])
    return at


def time_correction(terminal, found):
    terminal.press(*":correct 200 heal Hero001 1")
    terminal.settle(0.3)
    terminal.press("enter")
    found["correct 200 back"].append(terminal.wait_for("played 199 later steps"))
    terminal.settle(0.3)


def launched(env, save=None):
    """The floor, if there is no save."""
    program = ["-m", "tracker", str(save)] if save else [str(ROOT / "tests/bench/floor_app.py")]
    return TermProbe([sys.executable, *program], SIZE, env, ROOT)


def with_own_keys(env):
    """The same environment, with a data folder of its own that has a keys.toml."""
    home = Path(env["TRACKER_HOME"], "own-keys")
    home.mkdir(exist_ok=True)
    (home / "keys.toml").write_text(OWN_KEYS, encoding="utf-8")
    return env | {"TRACKER_HOME": str(home)}


def time_launches(found, env, saves, tables):
    """By turns, so that a slow spell of the machine falls on all alike."""
    for _ in range(LAUNCHES):
        for case in ["floor", *tables]:
            save = saves / f"{case}.toml" if case in tables else None
            case_env = with_own_keys(env) if case == "own-keys" else env
            with launched(case_env, save) as terminal:
                found[case]["launch"].append(terminal.wait_for("? help" if save else "count=0;"))


def play_an_evening(terminal):
    """Turns, blows and healings, each of which is painted and saved."""
    terminal.press("1")
    for keys in islice(cycle(["n.", "d1\r", "h1\r", ":roll 3d6\r"]), EVENING):
        terminal.send(keys)
        terminal.settle(0.03)


def measure_floor(found, env):
    with launched(env) as terminal:
        terminal.wait_for("count=0;")
        terminal.settle(0.3)
        time_keys(terminal, "+", found, "key")
        found["memory"].append(terminal.rss_mib())


def measure_tracker(found, env, save, at_length):
    with launched(env, save) as terminal:
        terminal.wait_for("? help")
        terminal.settle(0.3)
        time_keys(terminal, "n", found, "next turn")
        time_menu(terminal, found)
        if terminal.find("3 Stress"):
            terminal.press("3")
            terminal.settle(QUIET)
            time_keys(terminal, "+", found, "a point of Stress")
        time_keys(terminal, "u", found, "undo")
        if boxes := terminal.find("┌ State"):
            time_drag(terminal, boxes[0], found, QUIET)
            terminal.press("escape")
            terminal.settle(0.3)
        found["memory"].append(terminal.rss_mib())
        time_correction(terminal, found)
        if at_length:
            found["idle"].append(terminal.idle_cpu(10))
            play_an_evening(terminal)
            found["evening"].append(terminal.rss_mib())


def measure_map(found, env, save):
    with launched(env, save) as terminal:
        found["launch"].append(terminal.wait_for("? help", timeout=60))
        terminal.press("2", "V", "down", "up", "enter")  # Brings the first state into view.
        terminal.settle(MAP_QUIET)
        at = time_drag(terminal, terminal.find("┏ S0 ")[0], found, MAP_QUIET)
        terminal.mouse("up", *at)
        found["the drop"].append(terminal.wait_for("Moved the box"))
        terminal.press("V")
        terminal.settle(MAP_QUIET)
        for step in range(PRESSES):
            before = terminal.text()
            terminal.press(("down", "up")[step % 2])
            found["a step by arrow"].append(last_paint(terminal, before, MAP_QUIET)[0])
        found["memory"].append(peak_mib(terminal.process.pid))


def peak_mib(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def report(found, cases):
    floor = {name: median(values) for name, values in found["floor"].items()}
    print(f"floor: launch {floor['launch'] * 1000:.0f} ms, key {floor['key'] * 1000:.1f} ms")
    for case in cases:
        ours = {name: median(values) for name, values in found[case].items()}
        memory, evening, saved, idle = (
            ours.pop(name, None) for name in ("memory", "evening", "saved", "idle")
        )
        print(
            "{}: {} characters, {} states, {:,} log entries".format(case, *TABLES[case])
            if case in TABLES
            else case
        )
        for name, seconds in ours.items():
            ratio = seconds / floor["launch" if name == "launch" else "key"]
            print(f"  {name:<18} {seconds * 1000:6.1f} ms  {ratio:.2f}×")
        if case in TABLES:
            print(f'  key to "saved"     {saved * 1000:6.1f} ms')
            print(f"  memory {memory:.1f} MiB (floor {floor['memory']:.1f}), idle CPU {idle:.2f}%")
            print(f"  memory after {EVENING:,} more actions {evening:.1f} MiB")
        elif case in MAPS:
            print(f"  peak memory {memory:.0f} MiB")


def arguments(name, cases):
    parser = argparse.ArgumentParser(prog=f"python -m tests.bench.{name}")
    parser.add_argument("folder", nargs="?", type=Path, help="keeps the built sessions for the next run")
    parser.add_argument("--case", action="append", choices=cases, help="only this one; may be repeated")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="how often each case is played")
    return parser.parse_args()


def build_missing(folder, cases):
    folder.mkdir(parents=True, exist_ok=True)
    for case in cases:
        if (path := folder / f"{case}.toml").exists():
            continue
        if case in MAPS:
            MAPS[case](path)
        else:
            build(path, *(TABLES | LAUNCH_ONLY)[case])


def main():
    options = arguments("run", CASES)
    cases = options.case or CASES
    compileall.compile_dir(ROOT / "tracker", quiet=1)
    found = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        os.environ["TRACKER_HOME"] = folder
        env = {"PATH": os.environ["PATH"], "TRACKER_HOME": folder}
        if "fifth-edition" in cases:
            stock_the_library(home)
        built = options.folder or home / "built"
        build_missing(built, cases)
        for number in range(options.rounds):
            saves = shutil.copytree(built, home / f"round-{number}")
            time_launches(found, env, saves, [case for case in cases if case not in MAPS])
            measure_floor(found["floor"], env)
            for case in cases:
                if case in TABLES:
                    measure_tracker(found[case], env, saves / f"{case}.toml", at_length=number == 0)
                elif case in MAPS:
                    measure_map(found[case], env, saves / f"{case}.toml")
            shutil.rmtree(saves)
    report(found, cases)


if __name__ == "__main__":
    main()
