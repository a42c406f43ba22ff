"""Controls that write out a recap or a cast list.

Each imports its machinery only when it runs, to keep that out of the launch.
"""

from typing import Annotated

from tracker.commands.control import Control
from tracker.core.commands.arguments import AnyScope, Arg, Opt, Syntax
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.engine import Engine, Reply


def _usual_file(scope: AnyScope) -> str:
    readers = "players" if scope.values.get("players") else "gm"
    return f"cast-{readers}.csv" if scope.values.get("csv") else f"recap-{readers}.md"


class Export(Control):
    """Write a Markdown recap by scene, or the cast as a spreadsheet.

    It replaces no file but an unedited recap for the same readers.
    """

    verb = "export"
    also_called = "csv, print, excel"
    area = "Saves"
    reads_only = True
    title = "Export"
    file: Annotated[
        list[str],
        Arg("such as recap.md or cast.csv", suggest=_usual_file, label="FILE", syntax=Syntax(shape="words")),
    ]
    players: Annotated[bool, Opt("only what players may see", title="For the players")] = False
    csv: Annotated[bool, Opt("the cast; a FILE.csv implies it", title="Cast as a spreadsheet")] = False
    last: Annotated[bool, Opt("the latest game session that had play", title="Last evening only")] = False

    def perform(self, engine: Engine) -> Reply:
        from tracker.exporting.files import export_text, write_export
        from tracker.importing.paths import path_to_write

        path = path_to_write(self.file, ".csv" if self.csv else ".md")
        csv = self.csv or path.suffix.lower() == ".csv"
        if csv and self.last:
            raise Refusal("A cast list is as things stand now. Leave out last, or write a .md recap.", "last")
        write_export(path, export_text(engine.session, engine.history, self.players, csv, self.last))
        version = "the players'" if self.players else "the GM's"
        kind = "cast list" if csv else "recap"
        warning = "" if self.players else ", secrets included,"
        where = printable(str(path))
        return Reply(f"Wrote {version} {kind}{warning} to {where}", where)


class Recap(Control):
    """Read the story of the latest game session that had play."""

    verb = "recap"
    also_called = "last time, summary, previously, what happened"
    area = "Saves"
    reads_only = True
    title = "Read recap"

    def perform(self, engine: Engine) -> Reply:
        from tracker.exporting.recap import last_evening

        lines = last_evening(engine.session.table, engine.history)
        return Reply("\n".join(lines) or "Nothing has been played yet.")
