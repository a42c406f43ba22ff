"""Find the place on a line for its weight."""

from tracker.ui.map.terrain import ACROSS, BESIDE_LABEL, DOWN, OCCUPIED, Path, Terrain

CRAMPED = 20
MOST_TRIES = 40


def place_weight(terrain: Terrain, path: Path, width: int) -> tuple[int, int] | None:
    """A penalty and the weight's first cell: as near as can be to the middle of the longest run."""
    if not width:
        return 0, path[0]
    cramped: tuple[int, int] | None = None
    runs = terrain.runs(path)
    for run in sorted(runs, key=len, reverse=True):
        level = run.step == 1
        starts = run[1:-width] if level else run[1:-1]
        middle = (len(starts) - 1) // 2
        for attempt in range(min(len(starts), MOST_TRIES)):
            start = starts[middle + (attempt + 1) // 2 if attempt % 2 else middle - attempt // 2]
            if not level:
                start -= (width - 1) // 2
            around = terrain.read(start - 1, width + 2)
            if len(around) < width + 2 or any(flags & (OCCUPIED | BESIDE_LABEL) for flags in around[1:-1]):
                continue
            if not level and _touches_another_run(range(start - 1, start + width + 1), run, runs):
                continue
            if not (around[0] | around[-1]) & (ACROSS | DOWN):
                return 0, start
            cramped = cramped or (CRAMPED, start)
    return cramped


def _touches_another_run(cells: range, own: range, runs: list[range]) -> bool:
    return any(cell in run for run in runs if run is not own for cell in cells)
