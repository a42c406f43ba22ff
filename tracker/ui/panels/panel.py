"""What every panel has in common: a frame, a cursor on the selection, and answers to the shared keys."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol

from tracker.core.commands.draft import Offer
from tracker.core.errors import Refusal
from tracker.core.stored.base_session import default_track
from tracker.core.stored.character import TrackName
from tracker.engine import Engine, Reply
from tracker.map_layout.shapes import Rect
from tracker.session import Member, Session
from tracker.ui.dialogs.dialog import BORDERS, Dialog, DialogHost, inset
from tracker.ui.draw.elements import framed, paragraph
from tracker.ui.draw.layout import Need
from tracker.ui.draw.text import Line

if TYPE_CHECKING:
    from tracker.ui.dialogs.chairs import Chairs


class Pointer(NamedTuple):
    """What the mouse did, and where, in cells of the whole screen."""

    x: int
    y: int
    button: int = 1
    modified: bool = False
    double: bool = False
    wheel: int = 0


class Gesture(Protocol):
    """A drag in progress. To cancel one, forget it."""

    def move(self, x: int, y: int) -> None: ...
    def drop(self) -> None: ...


class OwnRunner:
    """A dialog that adds something to its command, within the same undo step."""

    def carry_out(self, engine: Engine, line: str) -> Reply:
        """Run the line, with whatever the dialog adds to it."""
        raise NotImplementedError


class Figure(NamedTuple):
    """A number of a game's that Initiative shows for whoever has it."""

    field: str
    """What the keys for more and less adjust."""
    title: str
    text: Callable[[Member], str]


class OrderColumn(NamedTuple):
    """A track as the Order panel shows it. A hint is an action's name, and its label in the footer."""

    track: TrackName
    gauge_title: str
    gauge: Callable[[Member, int], Line]
    """Draws someone's gauge, given the width of its bar. It draws nothing if they lack the numbers."""
    next_turn: str
    """The action that passes its turn."""
    nudge: Callable[[Member, int], str] | None = None
    """The command that moves the gauge by so much, unless the gauge is health."""
    topics: Sequence[str] = ()
    hints: Sequence[tuple[str, str]] = ()
    """With the cursor in it."""


class PanelHost(DialogHost, Protocol):
    """All that a panel sees of the desk."""

    @property
    def focus(self) -> str: ...
    @property
    def panel(self) -> "Panel": ...
    @property
    def panels(self) -> Mapping[str, "Panel"]: ...
    @property
    def open_panels(self) -> Sequence[str]: ...
    @property
    def order_columns(self) -> Sequence[OrderColumn]: ...
    @property
    def order_figures(self) -> Sequence[Figure]: ...
    @property
    def fight_topics(self) -> Sequence[str]: ...
    @property
    def in_view(self) -> str: ...
    @property
    def dialogs(self) -> Sequence[Dialog]: ...
    @property
    def offer(self) -> Offer | None: ...
    @property
    def dialog(self) -> Dialog | None: ...
    @property
    def gesture(self) -> Gesture | None: ...
    @property
    def acknowledged(self) -> dict[TrackName, str]: ...
    @property
    def chairs(self) -> "Chairs | None": ...
    @property
    def figure(self) -> str:
        """The field whose column in Order was last selected."""

    def point_at(self, track: str, figure: str) -> None: ...
    def drag(self, gesture: Gesture | None) -> None: ...


class _DrawnPanel(NamedTuple):
    """A panel's picture, and all that it was made from."""

    signature: object
    lines: list[Line]


class Panel:
    """One framed part of the screen. A subclass draws its body, and says what the shared keys do in it."""

    name: ClassVar[str]
    title: ClassVar[str]
    key: ClassVar[str]
    """Its number."""
    borrows: ClassVar[Sequence[str]] = ()
    """Actions of the shared panels whose keys work here too."""
    tips: ClassVar[Sequence[tuple[str, str]]] = ()
    """What the arrows and the mouse do, for help."""
    first_field: ClassVar[str] = ""
    """Where this panel's game starts on a sheet."""

    def __init__(self, desk: PanelHost) -> None:
        self.desk = desk
        self.rect: Rect | None = None
        """Where it was last drawn; None while it is out of sight."""
        self.planned = Rect(0, 0, 80, 24)
        """Its place when no dialog takes rows from it."""
        self.alone = False
        """Whether it has the screen to itself."""
        self._drawn: _DrawnPanel | None = None

    @property
    def focused(self) -> bool:
        return self.desk.focus == self.name

    @property
    def leads_play(self) -> bool:
        """Whether turns are played from it just now, so that its footer opens with what fits the moment."""
        return False

    def holds(self, x: int, y: int) -> bool:
        """Whether that cell of the screen is in it."""
        return bool(self.rect and self.rect.contains(x, y))

    def depends_on(self) -> tuple[object, ...]:
        """Everything that its picture is made from. It is drawn again only when this differs."""
        raise NotImplementedError

    def body(self, width: int, height: int) -> tuple[list[Line], Line]:
        """The rows inside the frame, and a note for its bottom border."""
        raise NotImplementedError

    def whole(self, width: int) -> list[Line]:
        """All of it, unscrolled and unframed, for printing; nothing if it is empty."""
        raise NotImplementedError

    def subtitle(self) -> str:
        """A few words to follow its title."""
        return ""

    def heading(self) -> Line:
        """What is set into its top border: its number, title and subtitle."""
        name = f" {self._key(self)} {self.title} "
        subtitle = self.subtitle()
        return (name, "tab" if self.focused else "bold"), (f" {subtitle} " if subtitle else "", "dim")

    def _signature(self, rect: Rect) -> object:
        desk = self.desk
        return rect, self._others(), self.focused, desk.selection, tuple(desk.marked), self.depends_on()

    def draw(self, rect: Rect) -> list[Line]:
        """Its framed picture, which is made afresh only if something in it has changed."""
        if not self._drawn or self._drawn.signature != self._signature(rect):
            body, foot = self.body(rect.width - BORDERS, rect.height - BORDERS)
            style = "accent" if self.focused else "border"
            lines = framed(self.heading(), body, rect.width, rect.height, style, self._others(), foot)
            # Drawing may have scrolled it, so the signature is taken again.
            self._drawn = _DrawnPanel(self._signature(rect), lines)
        return self._drawn.lines

    def _key(self, panel: "Panel") -> str:
        return self.desk.keymap[f"panel-{panel.name}"].key

    def _others(self) -> Line:
        """When it has the screen to itself, the way to the rest."""
        if not self.alone:
            return ()
        line: Line = ()
        for name in self.desk.open_panels:
            if name != self.name:
                other = self.desk.panels[name]
                short_title = other.title.split()[-1].title()
                line += (f" {self._key(other)}", "key"), (f" {short_title}", "dim")
        return (*line, (" ", "")) if line else ()

    def invitation(self, text: str, width: int) -> list[Line]:
        """What an empty panel says; a strip shows only the first line. `{add}` is that action's key."""
        way_in = "" if self.focused else f"{self._key(self)}, then "
        return inset(paragraph(way_in + self.desk.keymap.fill(text), width - 2, "dim", indent=""))

    def hints(self) -> Sequence[tuple[str, str]]:
        """For the footer: actions by name, most wanted first, each with its label."""
        raise NotImplementedError

    def for_selection(self) -> Sequence[tuple[str, str]]:
        """What can be done to a selected thing that is no character: actions by name, each in words."""
        return ()

    def topics(self) -> Sequence[str]:
        """The help topics that bear on what is selected."""
        return ()

    def explain(self) -> Sequence[str]:
        """For help: what is selected, with its own numbers."""
        return ()

    def need(self) -> Need:
        """What it asks of the layout."""
        return Need()

    def track(self) -> TrackName | None:
        """The turn order that an action from this panel is about."""
        return default_track(self.desk.session)

    def selected(self) -> dict[str, str]:
        """What a form is told is selected, as a command would name each thing."""
        return self.desk.selection.names(self.desk.session) | {"track": self.track() or ""}

    def next_track(self) -> TrackName | None:
        """The order that the next-turn key advances from this panel."""
        return default_track(self.desk.session)

    def chosen(self) -> Member:
        """The selected character. It refuses if there is none."""
        if who := self.desk.session.cast.get(self.desk.selection.who):
            return who
        raise Refusal(f"There is nobody to select. {self.desk.keymap.label('add')} adds a character.")

    def first_target(self) -> Member:
        """Whose state decides which way a toggle goes."""
        return self.desk.session.cast[self.desk.marked[0]] if self.desk.marked else self.chosen()

    def follow(self, before: Session) -> None:
        """Move the selection on, after an action that was taken from this panel."""

    def confirm(self) -> None:
        """Take Enter, when nothing is waiting for an answer."""

    def navigate(self, key: str) -> bool:
        """Move the cursor by that key. Returns whether it is one that does."""
        raise NotImplementedError

    def press(self, pointer: Pointer) -> None:
        """Take a click, or the start of a drag."""

    def wheel(self, pointer: Pointer) -> None:
        """Take a turn of the mouse wheel."""

    def landing(self, who: Member, track: str, x: int, y: int) -> str:
        """The command, if any, for a character dragged from `track` and dropped at that cell."""
        return ""

    def nudge(self, step: int) -> None:
        """Take the key for more or for less. By default it heals or hurts by one."""
        self.chosen()
        self.desk.begin("heal" if step > 0 else "hurt", at_once=True, amount="1")

    def edit(self) -> None:
        """Edit what is selected. By default that is the character."""
        self.chosen()
        self.desk.begin("set", start=self.first_field)

    def delete(self) -> None:
        """Remove what is selected. By default that is the character."""
        self.chosen()
        self.desk.begin("remove", at_once=True)

    def toggle_hidden(self) -> None:
        """Hide what is selected from the players, or reveal it."""
        self.desk.begin("reveal" if self.first_target().hidden else "hide", at_once=True)


class CharacterDrag:
    """Carries a character to wherever a panel will take them."""

    def __init__(self, desk: PanelHost, who: Member, track: str, pointer: Pointer) -> None:
        self.desk = desk
        self.who = who
        self.track = track
        self.start = pointer.x, pointer.y
        self.at = self.start

    def _command(self) -> str:
        """What letting go here would run; blank for nothing."""
        if self.at == self.start:
            return ""
        for panel in self.desk.panels.values():
            if panel.holds(*self.at):
                return panel.landing(self.who, self.track, *self.at)
        return ""

    def move(self, x: int, y: int) -> None:
        """Follow the pointer, and say what letting go would do."""
        self.at = x, y
        if command := self._command():
            self.desk.say(f"Let go to: {command}", "accent")
        else:
            self.desk.say(f"Moving {self.who.name}. Escape cancels.", "accent")

    def drop(self) -> None:
        """Let go."""
        if command := self._command():
            self.desk.run(command)
