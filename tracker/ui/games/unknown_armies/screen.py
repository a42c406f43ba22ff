"""Unknown Armies' part of the screen: the Wit order, and the hit that waits for its answer."""

from tracker.cast.waiting import in_words
from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.stored.waiting import Waiting
from tracker.core.words import quoted
from tracker.games.unknown_armies.willpower import hits, listed_hits, listener
from tracker.games.unknown_armies.willpower.strain import STRAIN
from tracker.session import Member, Session
from tracker.ui.dialogs.ask import Ask
from tracker.ui.dialogs.dialog import Dialog
from tracker.ui.draw.elements import gauge
from tracker.ui.draw.text import Line, Span
from tracker.ui.forms.form import Form
from tracker.ui.game_screen import GameScreen, Notice, key_spans
from tracker.ui.games.unknown_armies.card import card
from tracker.ui.keymap import ENTER_ACTION, Binding
from tracker.ui.order.passing import pass_turn
from tracker.ui.panels.panel import Figure, OrderColumn, PanelHost

ANSWERS = {ENTER_ACTION: "resist", "yield": "yield", "burn-resist": "burn", "amend": "amend"}
"""Each action that answers a hit, and the verb that it runs."""
_SHORT_LEVELS = {"significant": "signif."}


def _strain(who: Member, width: int) -> Line:
    level = STRAIN.level(who)
    if level is None or level.most is None:
        return ()
    bar = gauge(level.now, level.most, width, "bad" if who.breakdown else "mind")
    return *bar, (f" {who.gauge:>5}", "")


def _nudge_strain(who: Member, step: int) -> str:
    return f"set {quoted(who.name)} strain={max(who.strain + step, 0)}"


def _check_level(session: Session, is_roomy: bool) -> Line:
    """The scene's check level, for the top bar."""
    if not listener.in_use(session):
        return ()
    level = session.psych.level
    words = f"{level} checks" if is_roomy else _SHORT_LEVELS.get(level, level)
    day = session.chronicle.day
    return (f"day {day}  " if day and is_roomy else "", "dim"), (f"{words} ", "mind")


def waiting_hit(desk: PanelHost, entry: Waiting) -> Notice | None:
    """The notice of the oldest psych hit, with the keys that answer it, if that is the entry."""
    oldest = hits.oldest_waiting(desk.session)
    if oldest is None or entry.rule not in listed_hits.ANSWERS:
        return None
    obstacles = hits.obstacles(desk.session, oldest)

    keys: list[Span] = []
    for action, verb in ANSWERS.items():
        key = desk.keymap.label(action)
        if obstacles.get(verb):
            keys += [(key, "dim"), (f" {verb} ✗  ", "dim")]
        else:
            keys += [(key, "key"), (f" {verb}  ", "")]
    likeliest = listed_hits.ANSWERS[entry.rule].does
    if likeliest not in ANSWERS.values() and not desk.offer:
        keys += key_spans(desk, ("offer", likeliest))
    return Notice(in_words(desk.session, entry), "mind bold", tuple(keys), topics=["Attack"])


def ask_for_defence(desk: PanelHost, before: Session) -> Dialog | None:
    """Ask for the defence roll of a hit that has just become the one to answer. An undo asks nothing."""
    if desk.session.psych is before.psych:
        return None
    latest_record = next(iter(desk.engine.history))
    if latest_record.kind != "do":
        return None
    hit = hits.oldest_waiting(desk.session)
    if hit is None or not hits.awaits_defence(hit) or hit == hits.oldest_waiting(before):
        return None
    if desk.inbox.hears_from(hit.target):  # Only a form can ask a phone, or take its number.
        return Form(desk, "amend", {}, "vs")

    def answer(ask: Ask, text: str) -> None:
        desk.run(f"amend vs={quoted(text)}" if text else "amend defend", ask)

    target = desk.session.cast[hit.target]
    return Ask(desk, f"{target.name}'s defence roll?", "blank rolls for you", answer)


def resist(desk: PanelHost) -> None:
    """Resist the waiting hit. With none, the key goes to the panel in focus."""
    if hits.waiting(desk.session):
        desk.run("resist")
    else:
        desk.panel.confirm()


def burn(desk: PanelHost) -> None:
    """Burn SOUL to resist the waiting hit. With none, open the form for erasing Strain."""
    if hit := hits.oldest_waiting(desk.session):
        target = desk.session.cast[hit.target]
        desk.run(f"burn {quoted(target.name)} resist")
    else:
        desk.begin("burn", to="erase")


def _weapons(who: Member) -> list[str]:
    """Their weapons, with the one that they used last first."""
    return sorted(who.attacks(), key=lambda name: name != who.last_arm)


def _can_burn(moment: AptMoment) -> bool:
    """Whether a hit is waiting that its target could burn SOUL to resist."""
    hit = hits.oldest_waiting(moment.session)
    return hit is not None and not hits.obstacles(moment.session, hit)["burn"]


def _wit_is_empty(moment: AptMoment) -> bool:
    return not moment.session.wit.present


WIT = OrderColumn(
    "wit",
    "Strain",
    _strain,
    "next-wit",
    _nudge_strain,
    topics=("Attack", "Defence", "Strain"),
    hints=(("next-wit", "next"), ("psych", "psych"), ("defend", "defend"), ("push", "push")),
)
SCREEN = GameScreen(
    bindings=(
        Binding(
            "next-wit",
            "N",
            "Next turn on Wit.",
            lambda desk: pass_turn(desk, "wit", "next-wit"),
            called="Next on Wit",
        ),
        Binding(
            "rollcall-wit",
            "I",
            "Enter the whole table's Wit scores.",
            lambda desk: desk.begin("rollcall", on="wit"),
            called="Wit scores",
            apt=(Apt("does", 4, "Start an argument: Wit scores", "wit", _wit_is_empty),),
        ),
        Binding(
            ENTER_ACTION,
            "enter",
            "Resist the waiting hit; with none, apply what is selected.",
            resist,
            called="Resist now",
        ),
        Binding(
            "burn-resist",
            "b",
            "Burn SOUL to resist the waiting hit.",
            burn,
            called="Burn to resist",
            apt=(Apt("answers", 2, "Burn SOUL to resist", "burn", _can_burn),),
        ),
    ),
    columns=[WIT],
    figures=[Figure("strain", "Strain", lambda who: "" if who.soul is None else who.gauge)],
    weapons=_weapons,
    fight_topics=("Checks", "Damage"),
    card=card,
    entry_notice=waiting_hit,
    question=ask_for_defence,
    top_bar=_check_level,
    tour="tracker.ui.games.unknown_armies.tour:TOUR",
)
