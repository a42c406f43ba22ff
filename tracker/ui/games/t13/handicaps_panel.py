"""The Handicaps panel: each character's list, and who is owed a trigger."""

from collections.abc import Sequence

from tracker.core.stored.base_session import Moment
from tracker.core.words import listed, quoted
from tracker.games.t13 import status
from tracker.games.t13.lookups import FLAW, NUISANCE, TIER_NAMES, WOE, notation
from tracker.games.t13.parts import Handicap
from tracker.session import Member
from tracker.ui.draw.elements import badge, by_identity, flow, joined, paragraph, shortened
from tracker.ui.draw.short_names import ShortNames, cast_short_names
from tracker.ui.draw.text import Line, Span, cells, pad, spread, width_of
from tracker.ui.forms.choosing import begin_editing
from tracker.ui.games.t13.owners import under_owners
from tracker.ui.panels.listing import ListPanel, Row, wrapped_rows

TIER_STYLES = {NUISANCE: "", FLAW: "warn", WOE: "bad"}
_WIDE_FROM = 72
"""A panel this wide has room for a Handicap's tier and state beside its name."""
_SHORTEST_NAMES = 13
_LONGEST_NAMES = 22
_NOTATION_WIDTH = 15
_KIND_WIDTH = len("Psychological")
_NAME_INDENT = "  "
_DETAIL_INDENT: Span = ("    ", "")
_OWED_NAME = 16
_MOST_OWED_NAMES = 6
_MOST_OWED_LINES = 2


def _state(handicap: Handicap, now: Moment) -> Span:
    if handicap.resolved:
        return f"now {status.resolved_as(handicap)}", "good"
    if handicap.triggered:
        return "TRIGGERED", "bad bold"
    return status.last_used(handicap, now), "dim"


def _kind(handicap: Handicap) -> Span:
    kind = handicap.type.capitalize()
    return (f"{kind} Gnarl" if handicap.gnarl else kind), "dim"


def _name_width(group: Sequence[Member], width: int) -> int:
    """The width of the column of Handicaps' names, which the whole list shares."""
    room = min(width - len(_NAME_INDENT) - _NOTATION_WIDTH, _LONGEST_NAMES)
    widths = (cells(handicap.name) for who in group for handicap in who.handicaps)
    return max([_SHORTEST_NAMES, *(size for size in widths if size <= room)])


def _figures(
    who: Member, handicap: Handicap, now: Moment, room: int, is_wide: bool
) -> tuple[Line, list[Span]]:
    """What stands in the room beside a Handicap's name, and the words that are left to go under it."""
    tier = who.tier(handicap)
    written = notation(handicap.boon, tier)
    style = "dim" if handicap.resolved else TIER_STYLES[tier]
    padded = (pad(written, _NOTATION_WIDTH), style)
    kind = _kind(handicap)
    state = _state(handicap, now)

    with_tier = (padded, (f"{TIER_NAMES[tier]:<9}", TIER_STYLES[tier]))
    if is_wide and width_of(whole := (*with_tier, *joined([kind, state]))) <= room:
        return whole, []
    if is_wide:
        return (*with_tier, kind), [state]
    if _NOTATION_WIDTH + max(width_of((kind,)), _KIND_WIDTH) <= room:
        return (padded, kind), [state]
    return ((written, style),), [state, kind]


def _rows_of_one(who: Member, handicap: Handicap, now: Moment, width: int, name_width: int) -> list[Row]:
    """A Handicap's row, and under it whatever has no room there. Too long a name has a row to itself."""
    part = ("handicap", handicap.name)
    name_style = "dim" if handicap.resolved else ""
    figures_left = len(_NAME_INDENT) + name_width + 1
    figures, details = _figures(who, handicap, now, width - figures_left, width >= _WIDE_FROM)

    name = _NAME_INDENT + handicap.name
    if cells(handicap.name) <= name_width:
        rows = [Row(((pad(name, figures_left), name_style), *figures), who.id, part)]
    else:
        rows = wrapped_rows(((name, name_style),), width, who.id, part)
        rows.append(Row(((" " * figures_left, ""), *figures), who.id, part, continues=True))

    if handicap.trigger:
        details.append((handicap.trigger, "dim"))
    room = width - width_of((_DETAIL_INDENT,))
    for line in flow([(detail,) for detail in details], room, " · "):
        rows += wrapped_rows((_DETAIL_INDENT, *line), width, who.id, part, continues=True)
    return rows


def _heading(who: Member, names: ShortNames, width: int) -> Row:
    """Their name and delays, with what they can spend at the right."""
    delays = [(f" {delay}", "bad") for delay in who.delays]
    purse = {"Chi": who.chi, "Yarn": who.yarn, "Twists": who.twists}
    held = "".join(f" {coin} {amount}" for coin, amount in purse.items() if amount)
    room = width - width_of((badge(who.pc), *delays)) - len(held) - 1
    name = (f" {names.within(who.name, max(room, _SHORTEST_NAMES))}", "pc bold" if who.pc else "bold")
    return Row(spread((badge(who.pc), name, *delays), ((held, "dim"),), width), who.id)


@by_identity
def _character_rows(
    who: Member,
    names: ShortNames,
    width: int,
    name_width: int,
    scene: int,
    session: int,
    act: int,
    story: int,
) -> list[Row]:
    """A character's heading and Handicaps. The moment comes as numbers, since the cache must hash it."""
    now = Moment.model_construct(scene=scene, session=session, act=act, story=story)
    rows = [_heading(who, names, width)]
    if note := status.count_note(who):
        rows += wrapped_rows(((f"  {note}", "dim"),), width, who.id, ("", ""), continues=True)
    for handicap in who.handicaps:
        rows += _rows_of_one(who, handicap, now, width, name_width)
    return rows


class HandicapsPanel(ListPanel):
    """Lists the Handicaps of everyone in play, above a note of who is owed a trigger."""

    name = "handicaps"
    title = "Handicaps"
    key = "4"
    adds = ("handicap", "a Handicap")
    first_field = "type"
    tips = (
        ("Arrows", "Select a character or a Handicap."),
        ("x13/4/1 (II)", "Boon, Bane points, Ruins and tier."),
    )

    def depends_on(self) -> tuple[object, ...]:
        session = self.desk.session
        return session.chronicle.now, tuple(session.cast.values()), self.listing.top

    def subtitle(self) -> str:
        now = self.desk.session.chronicle.now
        return f"Story {now.story} · Act {now.act}"

    def listed(self) -> list[Member]:
        return under_owners(
            [who for who in self.desk.session.cast.values() if who.handicaps and not who.benched]
        )

    def rows(self, width: int) -> list[Row]:
        now = self.desk.session.chronicle.now
        names = cast_short_names(self.desk.session)
        group = self.listed()
        name_width = _name_width(group, width)
        rows = []
        for who in group:
            rows += _character_rows(who, names, width, name_width, now.scene, now.session, now.act, now.story)
        return rows

    def rows_for(self, who: Member) -> int:
        return 2 + 2 * len(who.handicaps)

    def below(self, width: int) -> list[Line]:
        """Who is owed a trigger."""
        act, story = status.owed(self.desk.session)
        owed_by_period = {"Act and Story": act} if act == story else {"Act": act, "Story": story}
        short = cast_short_names(self.desk.session)
        lines: list[Line] = []
        for period, owed in owed_by_period.items():
            if owed:
                names = listed((short.uncut(who.name, _OWED_NAME) for who in owed), most=_MOST_OWED_NAMES)
                note = paragraph(f"Owed this {period}: {names}", width, "warn")
                lines += shortened(note, _MOST_OWED_LINES, width)
        return lines

    def _selected_handicap(self) -> Handicap | None:
        who = self.desk.session.cast.get(self.desk.selection.who)
        if who is None:
            return None
        name = self.desk.selection.named("handicap")
        return next((handicap for handicap in who.handicaps if handicap.name == name), None)

    def hints(self) -> Sequence[tuple[str, str]]:
        if not self.listed():
            return ("handicap", "add a Handicap"), ("facet", "Facets"), ("add", "add"), ("jump", "find")
        return (
            ("trigger", "trigger"),
            ("clear", "clear"),
            ("handicap", "add"),
            ("edit", "edit"),
            ("grt", "GRT −1"),
            ("resolve", "resolve"),
            ("credit", "award"),
            ("delete", "delete"),
            ("end", "end"),
        )

    def for_selection(self) -> Sequence[tuple[str, str]]:
        handicap = self._selected_handicap()
        if handicap is None:
            return ()
        name = handicap.name
        return ("trigger", f"Trigger {name}"), ("resolve", f"Resolve {name}"), ("edit", f"Edit {name}")

    def topics(self) -> Sequence[str]:
        return "Triggering", "Handicaps"

    def explain(self) -> Sequence[str]:
        """What the selected Handicap does when it is triggered."""
        handicap = self._selected_handicap()
        if handicap is None:
            return ()
        who = self.chosen()
        written = notation(handicap.boon, who.tier(handicap))
        title = f"{handicap.name} {written}, of {handicap.facet}. When triggered:"
        return title, *status.effects_of(who, handicap)

    def edit(self) -> None:
        if self._selected_handicap():
            begin_editing(self.desk, "rehandicap", "boon", {})
        else:
            super().edit()

    def delete(self) -> None:
        if handicap := self._selected_handicap():
            self.desk.run(f"unhandicap {quoted(self.chosen().name)} {quoted(handicap.name)}")
        else:
            self.desk.say("Select a Handicap to delete. A character is removed from Order.", "dim")

    def nudge(self, step: int) -> None:
        verb = "earn" if step > 0 else "pay"
        self.desk.run(f"{verb} {quoted(self.chosen().name)} 1")
