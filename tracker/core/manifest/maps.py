"""How the library, imports, prepared scenes and the players' view reach a game's maps."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.core.commands.draft import Draft
from tracker.core.errors import Refusal
from tracker.core.history import Change
from tracker.core.manifest.public import PublicMap, PublicSeat
from tracker.core.model import Model

NO_MAPS = "None of this program's games has maps."


class MapSecrets:
    """Follows the maps back through the history, to tell what players may read of them."""

    def is_hidden(self, mention: str) -> bool | None:
        """Whether the state that a line mentions is hidden. None if that is no state."""
        return None

    def rewind(self, changes: Sequence[Change]) -> None:
        """Go back over one record's changes."""

    def were_met(self, mentions: Sequence[str]) -> Callable[[], bool]:
        """A test of whether play has shown those states' map. Make it before a rewind, and ask after."""
        return lambda: True


class _EmptyMap(NamedTuple):
    """Stands for the board in play, in a ruleset that has no maps."""

    name: str = ""
    states: tuple[()] = ()


class MapHooks:
    """How shared code reaches a game's maps. As they stand, these serve a ruleset that has none.

    A game with maps overrides them all. A `board` is one map, with a `name` and `states`.
    `maps` is all of a session's or a scene's.
    """

    def worth_keeping(self, session: Any) -> list[Any]:
        """The boards that have any states."""
        return []

    def on_table(self, session: Any) -> Any:
        """The board that is in play."""
        return _EmptyMap()

    def for_library(self, board: Any, name: str | None) -> Any:
        """A copy under that name, with no trace of play."""
        raise Refusal(NO_MAPS)

    def library_parts(self, maps: list[Any]) -> dict[str, Model]:
        """The parts of a session that hold those boards."""
        return {}

    def bring_in(self, draft: Draft[Any, Any], board: Any, hidden: bool) -> Any:
        """Add an imported board, and return it as it was added."""
        raise Refusal(NO_MAPS)

    def blank_named(self, name: str) -> Any:
        """A new prepared scene's maps. None leaves it the default."""
        return None

    def keeping_only(self, maps: Any, cast: Container[str]) -> Any:
        """The maps without the places of anyone who is not in `cast`."""
        return maps

    def with_absent(self, maps: Any, earlier: Any, cast: Container[str]) -> Any:
        """The maps with the places that `keeping_only` took from `earlier`."""
        return maps

    def start(self, draft: Draft[Any, Any], maps: Any, ids: Mapping[str, str], hidden: bool) -> None:
        """Bring in a prepared scene's maps. `ids` gives the id at the table of each character in it."""

    def public_map(self, session: Any, figures: Mapping[str, PublicSeat]) -> PublicMap | None:
        """The board in play, as the players see it."""
        return None

    def last_round(self, session: Any) -> int | None:
        """The round after which play on the map ends, if there is one."""
        return None

    def where_play_stands(self, session: Any) -> list[tuple[str, str, list[str]]]:
        """For a recap: each state's name and course of action, and who is in it."""
        return []

    def public_parts(self, session: Any) -> dict[str, Model]:
        """The parts of a session that hold only what players may see of the maps."""
        return {}

    def secrets(self, session: Any) -> MapSecrets:
        """What follows the maps' secrets back through the history, starting from the present."""
        return MapSecrets()
