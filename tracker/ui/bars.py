"""The lines above and below the panels: who acts, what waits, what just happened, what to press."""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from tracker.core.stored.base_session import tracks
from tracker.core.stored.character import TRACKS
from tracker.session import Session
from tracker.ui.desk import Desk
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.draw.elements import flow, gist, paragraph, shortened
from tracker.ui.draw.layout import ROOMY_WIDTH
from tracker.ui.draw.short_names import cast_short_names
from tracker.ui.draw.text import Line, Span, cells, clip, fit, spread, width_of, wrap
from tracker.ui.forms.form import Form
from tracker.ui.game_screen import Notice, screens_of
from tracker.ui.keymap import GLANCE, Hint, key_label
from tracker.ui.ranking import key_hints
from tracker.ui.waiting_list import notices

TURN_LINES = 3
"""Past this many lines, the reminders that open a turn run on as one paragraph."""
LEAST_TITLE = 12
"""With fewer cells than this to spare, the top bar leaves the session's title out."""
MOST_TROUBLE_LINES = 4
HINT_GAP = 2
STATUS = {
    "saved": ("saved", "good"),
    "saving": ("saving", "dim"),
    "failed": ("NOT SAVED", "alarm"),
    "conflict": ("NOT SAVED", "alarm"),
}
"""The top bar's word for each state of the save, and its style."""


def _turns(session: Session, longest: int, with_next: Container[str]) -> Iterator[Span]:
    """Each running track's round and holder, and who is next on the tracks in `with_next`."""
    cast = session.cast
    names = cast_short_names(session)
    for name, track in tracks(session):
        if not track.running:
            continue
        holder = f"▶{names.within(cast[track.turn].name, longest)}" if track.turn else ""
        acting = track.sharing(track.holder)
        if len(acting) > 1:
            holder += f" +{len(acting) - 1}"

        yield f" {name.title()} {track.round} ", "dim"
        if holder:
            yield holder, "acting"
        else:
            yield "over" if track.halted else "nobody", "turn"
        if name in with_next and (following := track.up_next(lambda who: not cast[who].out)):
            yield f" ›{names.within(cast[following].name, longest)}", ""
        yield " ", ""


def _turns_within(desk: Desk, room: int) -> Line:
    """The fullest form of the turns that fits. Names get shorter, and then fewer tracks say who is next."""
    in_hand = [desk.panel.track() or ""]
    for longest, with_next in ((24, TRACKS), (12, TRACKS), (8, TRACKS), (10, in_hand), (7, in_hand), (6, ())):
        turns = tuple(_turns(desk.session, longest, with_next))
        if width_of(turns) <= room:
            break
    return turns


def _title(desk: Desk, room: int) -> str:
    """The session's title and the scene's."""
    chronicle = desk.session.chronicle
    file_name = desk.path.stem if desk.path else ""
    title = " · ".join(filter(None, [chronicle.title or file_name, chronicle.scene().title]))
    if not title or room < LEAST_TITLE:
        return ""
    if cells(title) > room:
        title = wrap(title, room - 1)[0].rstrip(" ·") + "…"
    return f" {title} "


def top_bar(desk: Desk, width: int) -> Line:
    """The title and the turns on the left; the games' own words, sharing and saving on the right."""
    right: Line = ()
    for screen in screens_of(desk.session):
        right += screen.top_bar(desk.session, width >= ROOMY_WIDTH)
    shared = f" {desk.shared} " if desk.shared else ""
    save = desk.engine.save
    word, style = STATUS[save.status.state] if save else ("", "")
    right += ((shared, "accent"), (f"{word:>6}", style), (" ", ""))

    room = width - width_of(right)
    turns = _turns_within(desk, room)
    title = _title(desk, room - width_of(turns) - 2)
    return _on_bar(spread(((title, "bold"), *turns), right, width))


def _on_bar(line: Line) -> Line:
    return tuple((text, f"bar {style}") for text, style in line)


@lru_cache(256)
def _hint_line(hint: Hint) -> Line:
    return (key_label(hint.key), "key"), (f" {hint.label}", "")


def _hint_width(hint: Hint) -> int:
    return width_of(_hint_line(hint)) + HINT_GAP


def _with_keys(desk: Desk, actions: Iterable[tuple[str, str]]) -> list[Hint]:
    """A hint for each action, given by its name and label, that has a key."""
    hints = [Hint(desk.keymap.key_of(name), label) for name, label in actions]
    return [hint for hint in hints if hint.key]


def _dialog_hints(desk: Desk, dialog: Dialog) -> list[Hint]:
    if isinstance(dialog, Form) and desk.session.cast:
        return [*dialog.hints(), Hint(GLANCE, "card")]
    return dialog.hints()


def _panel_hints(desk: Desk) -> list[Hint]:
    hints = _with_keys(desk, key_hints(desk))
    if desk.focus == desk.card.name and not desk.card.entry() and not desk.card.shows_party:
        hints.insert(0, Hint("down", "select a line"))
    if desk.last_marked and not desk.marked and (again := desk.keymap.key_of("mark-again")):
        keys = [hint.key for hint in hints]
        mark = desk.keymap.key_of("mark")
        place = keys.index(mark) + 1 if mark in keys else len(hints)
        hints.insert(place, Hint(again, "again"))
    return hints


def _standing_hints(desk: Desk, width: int) -> list[Hint]:
    """The ways to everything else."""
    actions = [("undo", "undo"), ("palette", "menu")]
    if width >= ROOMY_WIDTH:
        actions.append(("command", "command"))
    actions.append(("help-screen", "help"))
    hints = _with_keys(desk, actions)
    if desk.visit:
        hints.insert(0, Hint("escape", "close"))
    return hints


def footer_hints(desk: Desk, width: int) -> list[Hint]:
    """The footer's keys, as many as fit. The ways to everything else are never dropped."""
    if desk.dialog:
        wanted = _dialog_hints(desk, desk.dialog)
        kept = []
    else:
        wanted = _panel_hints(desk)
        kept = _standing_hints(desk, width)

    room = width + 1 - sum(map(_hint_width, kept))  # The last hint needs no space after it.
    shown = []
    for hint in wanted:
        room -= _hint_width(hint)
        if room >= 0:
            shown.append(hint)
    return shown + kept


def footer(hints: list[Hint], width: int) -> Line:
    """The bottom line of the screen."""
    return _footer(tuple(hints), width)


@lru_cache(16)
def _footer(hints: tuple[Hint, ...], width: int) -> Line:
    spans: list[Span] = []
    for hint in hints:
        spans += [(" ", ""), *_hint_line(hint), (" ", "")]
    return _on_bar(fit(spans[:-1], width))


def hint_at(hints: list[Hint], x: int) -> Hint | None:
    """The hint at that column of the footer."""
    right_edge = 0
    for hint in hints:
        right_edge += _hint_width(hint)
        if x < right_edge:
            return hint
    return None


def notice_lines(notice: Notice, width: int) -> list[Line]:
    """A notice's text, with its keys after it on the same line if they fit."""
    if notice.is_brief:
        text = clip(notice.text, width - width_of(notice.keys) - HINT_GAP)
        return [((text, notice.style), (" " * HINT_GAP, ""), *notice.keys)]
    *earlier, last = paragraph(notice.text, width, notice.style)
    answers = (*notice.keys, (notice.remark, "warn"))
    if notice.remark and width_of(answers) > width:
        return [*earlier, *flow([last, notice.keys], width), *paragraph(notice.remark, width, "warn")]
    return [*earlier, *flow([last, answers], width)]


def standing_notices(desk: Desk, width: int) -> list[Line]:
    """The lines that stay until they are dealt with."""
    lines: list[Line] = []
    status = desk.engine.save.status if desk.engine.save else None
    if status and status.state in ("failed", "conflict"):
        trouble = f"{status.message} {desk.keymap.label('saves')} has save as."
        lines += paragraph(trouble, width, "bad")[:MOST_TROUBLE_LINES]
    if scene := desk.session.open_scene:
        ways = desk.keymap.fill(" Unseen by players. {prepare} back to the table, {start} start")
        lines.append(((f" PREPARING {scene.name} ", "tab"), (ways, "accent")))
    for notice in notices(desk):
        lines += notice_lines(notice, width)
    if desk.inbox.slips:
        from tracker.ui.rolls.notice import inbox_lines  # A table with no phones does without it.

        lines += inbox_lines(desk.inbox, desk.session, desk.keymap, width)
    if desk.chairs and desk.chairs.requests:
        from tracker.ui.dialogs.chair_choices import asking_notice  # A launch does without it.

        lines.append(asking_notice(desk.chairs, desk.session, desk.keymap, width))
    return lines


def news(desk: Desk, text: str, style: str, width: int) -> list[Line]:
    """The lines of a text, less any that a notice says already."""
    on_show = [notice.text for notice in notices(desk)]
    lines: list[Line] = []
    for line in text.splitlines():
        if line not in on_show:
            lines += paragraph(line, width, style)
    return lines


def message_lines(desk: Desk, width: int, log_rows: int, usual: int, most: int) -> list[Line]:
    """What just happened, in `most` lines, followed by the marks and the offer.

    What fits in the `log_rows` that show of the log is not said twice. With no message and no log in
    sight, the latest record fills the `usual` number of lines.
    """
    message = desk.message
    lines = news(desk, message.text, message.style, width)
    if message.logged and len(lines) <= log_rows:
        lines = []
    elif not lines and not log_rows and (latest := next(desk.engine.history.live(), None)):
        room = usual - 1 if desk.offer else usual
        lines = shortened(news(desk, latest.text, "dim", width), room, width)

    if message.opens_turn and len(lines) > TURN_LINES:
        lines = paragraph(" ".join(message.text.splitlines()), width, message.style)
        most = min(most, TURN_LINES + 1)
    if len(lines) > most:
        where = f", in the log ({desk.keymap.label('panel-log')})" if message.logged else ""
        lines = gist(lines, most, where)
    return [*lines[:-1], *flow([*lines[-1:], *_after_the_message(desk)], width, "   ")]


def _after_the_message(desk: Desk) -> list[Line]:
    pieces: list[Line] = []
    if desk.marked:
        pieces.append(((f"{len(desk.marked)} marked; Escape unmarks", "accent"),))
    if desk.offer:
        pieces.append(((desk.keymap.label("offer"), "key"), (f" {desk.offer.label}", "accent")))
    if desk.message.same_as:
        pieces.append(((f"same as :{desk.message.same_as}", "dim"),))
    return pieces
