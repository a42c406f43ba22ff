"""Controls for the GM's library.

Each imports its machinery only when it runs, to keep that out of the launch.
"""

from typing import Annotated

from pydantic import ValidationError

from tracker.commands.control import Control
from tracker.core.coerce import refusal_for
from tracker.core.commands.arguments import AnyScope, Arg, Choice, OnForm, Opt
from tracker.core.commands.common_arguments import cast_names, selected
from tracker.core.errors import Refusal, about
from tracker.core.names import named
from tracker.core.stored.base_session import find_many
from tracker.engine import Engine, Reply
from tracker.ruleset import ruleset_of
from tracker.session import Session
from tracker.verbs import table_has
from tracker.verbs.scenes import scene_choices


def _blank_is_the_map(session: Session) -> str:
    return "one or several; blank for the map" if table_has.maps(session) else ""


class Store(Control):
    """Keep a copy in your library, for any session.

    It takes characters, the map on the table, or a prepared scene. A sheet is stored without its injuries,
    effects or other state in play. It replaces one of the same name.
    """

    verb = "store"
    also_called = "template, bestiary"
    area = "Saves"
    reads_only = True
    title = "Store in library"
    who: Annotated[
        list[str],
        Arg(
            "one or several",
            cast_names,
            lambda scope: "" if scope.values.get("scene") else selected("who")(scope),
            form=OnForm(is_subject=True, takes_marks=True, hint=_blank_is_the_map),
        ),
    ] = []
    map: Annotated[
        bool, Opt("the map on the table", title="The map", form=OnForm(offered=table_has.maps))
    ] = False
    scene: Annotated[str | None, Opt("a prepared scene", scene_choices, label="NAME")] = None
    as_: Annotated[str | None, Opt("under this name", label="NAME", title="Under the name")] = None

    def perform(self, engine: Engine) -> Reply:
        from tracker.library import entries

        session = engine.session
        ruleset = engine.ruleset
        kinds_given = [kind for kind in (self.who, self.map, self.scene) if kind]
        if len(kinds_given) != 1:
            ways = "store WHO, or store map, or store scene=NAME"
            raise Refusal(f"Store one kind of thing: {ways}", "who")
        try:
            if self.scene:
                with about("scene"):
                    scene = named(self.scene, session.prepared.values(), "prepared scene")
                return Reply(entries.store_scene(scene, self.as_, ruleset))
            if self.map:
                return Reply(entries.store_map(ruleset.maps.on_table(session), self.as_, ruleset))
            return Reply(entries.store_characters(find_many(session, session.cast, self.who), self.as_))
        except ValidationError as error:
            raise refusal_for(error) from None


def _stored(scope: AnyScope) -> list[Choice]:
    from tracker.library.entries import stored_choices

    return stored_choices(ruleset_of(scope.session))


class Forget(Control):
    """Take something out of your library. No session changes."""

    verb = "forget"
    area = "Saves"
    reads_only = True
    title = "Remove from library"
    name: Annotated[str, Arg("as listed by library", _stored)]
    map: Annotated[
        bool, Opt("the map of that name", title="It is a map", form=OnForm(offered=table_has.maps))
    ] = False
    scene: Annotated[bool, Opt("the scene of that name", title="It is a scene")] = False

    def perform(self, engine: Engine) -> Reply:
        from tracker.library.entries import forget

        return Reply(forget(self.name, self.map, engine.ruleset, self.scene))


class ListLibrary(Control):
    """List what is in your library."""

    verb = "library"
    area = "Saves"
    reads_only = True
    title = "List library"

    def perform(self, engine: Engine) -> Reply:
        from tracker.library.entries import catalogue
        from tracker.library.file import personal_library

        text, names = catalogue(engine.ruleset)
        return Reply("\n".join([text, *personal_library().notices()]), names)
