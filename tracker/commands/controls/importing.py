"""The control that brings things in from files.

It imports its machinery only when it runs, to keep that out of the launch.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from tracker.commands.control import Control
from tracker.commands.parse import list_text, write
from tracker.commands.spec import spec_of
from tracker.core.commands.apt import Apt, with_no_cast
from tracker.core.commands.arguments import AnyScope, Arg, Choice, OnForm, Opt, Syntax
from tracker.core.commands.draft import Draft
from tracker.core.errors import Refusal
from tracker.core.model import printable
from tracker.core.words import listed, quoted
from tracker.engine import Engine, Reply
from tracker.session import SessionDraft
from tracker.verbs import table_has

_FLAGS_IN_PLACE_OF_A_FILE = ("update", "keep_dropped", "party", "pc")
_WHERE_AND_HOW = ("files", "to", "encoding", "sheet")


def _path_choices(scope: AnyScope) -> list[Choice]:
    from tracker.importing.paths import path_choices

    return path_choices(scope.values.get("files", ""))


def _flag_in_place_of_files(scope: AnyScope) -> str:
    """What the form suggests for the files, once a flag is set that needs none."""
    for flag in ("update", "keep_dropped"):
        if scope.values.get(flag):
            return flag
    return ""


class Import(Control):
    """Bring in character sheets, a roster, a rule file, or things from another save or your library.

    It is one undo step, and takes everything or nothing. A name that is in the cast already gets a number.
    `import update` reads each character's own file again, and each rule file.
    With `to=library`, the characters are stored there, and the session does not change.
    """

    verb = "import"
    also_called = "gcs, gca, bestiary, csv, spreadsheet, load character"
    area = "Saves"
    key = "o"
    apt = (Apt("table", 2, "Import characters", "import", with_no_cast),)
    panel = "log"
    title = "Import"
    files: Annotated[
        list[str],
        Arg(
            "a file, a folder, a save, library, or update",
            _path_choices,
            _flag_in_place_of_files,
            label="FILE",
            open=True,
            syntax=Syntax(shape="words"),
            form=OnForm(is_path=True),
        ),
    ]
    update: Annotated[bool, Opt("refresh those in the cast; keep their state")] = False
    pc: Annotated[bool, Opt("they are players' characters", title="Player characters")] = False
    hidden: Annotated[bool, Opt("keep them from the players")] = False
    to: Annotated[
        Literal["cast", "library"], Opt("library stores them for any session; else the cast", title="Into")
    ] = "cast"
    only: Annotated[list[str], Opt("just these characters", label="NAME,…", form=OnForm(rare=True))] = []
    party: Annotated[bool, Opt("just the PCs", title="Only the party")] = False
    map: Annotated[
        str | None,
        Opt(
            "that map, from a save or the library",
            label="NAME",
            form=OnForm(offered=table_has.maps, rare=True),
        ),
    ] = None
    scene: Annotated[
        list[str],
        Opt("prepared scenes, from a save or the library; * for all", label="NAME,…", form=OnForm(rare=True)),
    ] = []
    sheet: Annotated[
        str | None, Opt("that sheet of a workbook", label="NAME", title="Worksheet", form=OnForm(rare=True))
    ] = None
    encoding: Annotated[
        str | None, Opt("if letters come out wrong, such as cp1250", label="NAME", form=OnForm(rare=True))
    ] = None
    keep_dropped: Annotated[
        bool, Opt("keep what an update would drop, or just did", title="Keep dropped", form=OnForm(rare=True))
    ] = False

    def perform(self, engine: Engine) -> Reply:
        flag = self._flag_given_as_file()
        if self.to == "library":
            self._check_for_library(flag)
        if flag is None:
            return self._from_files(engine)
        command = self.replaced(**{flag: True})
        if command.update:
            return command._from_own_files(engine)
        if flag == "keep_dropped":
            return self._keep_dropped(engine)
        return self._from_files(engine)

    def _flag_given_as_file(self) -> str | None:
        """The flag that the only word stands for, as in `import update`, unless a file has that name."""
        from tracker.importing.paths import names_a_path

        word = self.files[0]
        if len(self.files) > 1 or word.lower() not in _FLAGS_IN_PLACE_OF_A_FILE or names_a_path(word):
            return None
        return word.lower()

    def _check_for_library(self, flag_given_as_file: str | None) -> None:
        if flag_given_as_file or [word.lower() for word in self.files] == ["library"]:
            raise Refusal("to=library needs a file. Name one, or leave it out.", "to")
        for option in ("hidden", "keep_dropped", "map", "scene"):
            if getattr(self, option) not in (False, None, []):
                raise Refusal(f"{option} does not go with to=library. Leave one of them out.", option)

    def _options(self) -> dict[str, Any]:
        """The arguments given that say what is wanted, and not where or how to read it."""
        return {name: value for name, value in vars(self).items() if name not in _WHERE_AND_HOW}

    def _from_own_files(self, engine: Engine) -> Reply:
        """Read again the file that each character came from."""
        from tracker.importing.choosing import Wanted
        from tracker.importing.own_files import read_own_files, update_from

        for option in ("map", "scene", "sheet", "encoding"):
            if getattr(self, option) not in (None, []):
                raise Refusal(f"{option}= needs a file. Name one, or leave it out.", option)
        if self.hidden:
            raise Refusal("An update brings in nobody to hide. Leave out hidden, and use: hide WHO", "hidden")
        wanted = Wanted(**self._options())
        line = self.replaced(files=["update"], update=False)._line()
        session = engine.session
        is_for_all = not (self.only or self.party or session.chronicle.preparing)
        has_rules = is_for_all and bool(session.rule_files.kept)

        def update(draft: SessionDraft) -> None:
            if has_rules:
                from tracker.importing.rule_files import update_rules

                update_rules(draft)
                if not any(who.origin for who in session.cast.values()):
                    return
                # The sheets are read by the rules as they now are.
                scratch: SessionDraft = Draft(draft.session, Random())
            else:
                scratch = engine.draft()
            update_from(draft, read_own_files(scratch, wanted), wanted)

        return engine.change(update, line)

    def _keep_dropped(self, engine: Engine) -> Reply:
        """Put back what the update just before this has dropped."""
        from tracker.importing.updates import keep_dropped

        for option, value in vars(self).items():
            if value and option not in ("files", "to", "keep_dropped"):
                fix = f"Leave out {option}, or undo and write: import update keep_dropped"
                raise Refusal(f"keep_dropped alone puts back all that was dropped. {fix}", option)
        latest_step = next(engine.history.undoable(), None)
        return engine.change(lambda draft: keep_dropped(draft, latest_step), self._line())

    def _from_files(self, engine: Engine) -> Reply:
        from tracker.importing.arrivals import bring_in
        from tracker.importing.choosing import Wanted
        from tracker.importing.paths import paths_meant
        from tracker.importing.sources import read_all
        from tracker.importing.to_library import store_imported
        from tracker.storage.decoding import text_encoding

        if self.keep_dropped and not self.update:
            raise Refusal("keep_dropped goes with update. Add that, or leave it out.", "keep_dropped")
        paths = paths_meant(self.files)
        encoding = text_encoding(self.encoding) if self.encoding else None
        if reply := self._from_rule_files(engine, paths, encoding):
            return reply
        contents = read_all(paths, engine.draft(), encoding, self.sheet)
        wanted = Wanted(**self._options())
        source = listed((printable(path.name) for path in paths), most=3)
        if self.to == "library":
            return Reply(*store_imported(contents, wanted, source, engine.ruleset))
        return engine.change(lambda draft: bring_in(draft, contents, wanted, source), self._line())

    def _from_rule_files(self, engine: Engine, paths: Sequence[Path], encoding: str | None) -> Reply | None:
        """Bring in those files, if they are rule files."""
        if not any(path.suffix.lower() in (".toml", ".txt") for path in paths):
            return None
        from tracker.importing.rule_files import bring_in_rules, rule_file_at

        found = list(filter(None, (rule_file_at(path, encoding) for path in paths)))
        if not found:
            return None
        if len(found) < len(paths):
            raise Refusal(f"{found[0].file_name} is a rule file. Import it first, by itself.", "files")
        for option, value in vars(self).items():
            if option in ("files", "encoding", "update"):
                continue
            default = getattr(Import, option)
            if value and value != default:
                raise Refusal(f"A rule file takes no {option}=. Leave that out.", option)
        return engine.change(lambda draft: bring_in_rules(draft, found), self._line())

    def _line(self) -> str:
        """The command as it would be typed, for the journal."""
        values = {name: str(value) for name, value in vars(self).items() if value and name != "to"}
        values["files"] = " ".join(map(quoted, self.files))
        values |= {name: list_text(getattr(self, name)) for name in ("only", "scene") if name in values}
        return write(spec_of(Import), values)
