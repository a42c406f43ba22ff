"""The one list of all that waits on the cast, and how each entry is worded and answered."""

from tracker.core.manifest.waiting import Answers
from tracker.core.sheet.waiting import hit_option, is_from_an_earlier_turn, name_of, waivable, which_hit
from tracker.core.stored.waiting import FIRST_CHOICE, GOT_PAST, TITLE, Waiting
from tracker.core.words import counted, quoted
from tracker.ruleset import ruleset_of
from tracker.session import Session

EARLIER = "earlier turn"


def _due_words(session: Session, due: Waiting) -> str:
    who = name_of(session, due.who)
    if TITLE in due.texts:
        what = f"{due.title} for {who}"
    elif due.damage:
        what = f"{who}'s {due.name} damage, {due.damage}"
    else:
        what = f"{who}'s {due.name} roll"
    if "days" in due.numbers:
        what += f" for {counted(due.numbers['days'], 'day')}"
    if "vs" in due.numbers:
        what += f", against {due.numbers['vs']}"
    return f"Due: {what}"


def _check_command(session: Session, due: Waiting) -> str:
    return f"check {quoted(name_of(session, due.who))} {quoted(due.name)}"


def _start_of_check(session: Session, due: Waiting) -> str:
    return f"{_check_command(session, due)} "


def _defence_words(blow: Waiting) -> str:
    if not blow.defence_failed:
        return ""
    return "not dodged" if blow.numbers.get(GOT_PAST) else "defence failed"


def _blow_words(session: Session, blow: Waiting) -> str:
    kind = "Critical hit" if blow.critical else "Hit"
    attacker = name_of(session, blow.source) or "someone"
    target = f" on {name_of(session, blow.who)}" if blow.who else ""
    halved = "halved" if blow.halved else ""
    defence = _defence_words(blow)
    return ", ".join(filter(None, [f"{kind}: {attacker}{target}", blow.damage, halved, blow.at, defence]))


def damage_command(session: Session, blow: Waiting, target: str | None = None) -> str:
    """The command that deals a blow. With no target or no damage, it is only the start of one."""
    target = blow.who or target
    at = f" at={quoted(blow.at)}" if blow.at else ""
    arguments = f"{quoted(name_of(session, target))} {quoted(blow.damage or '')}"
    half = f" half={quoted(name_of(session, target))}" if blow.halved and target else ""
    command = f"hurt {arguments}{at}{half}{which_hit(session, blow, target)}"
    return command if target and blow.damage else f"{command} "


def waive_command(session: Session, entry: Waiting) -> str:
    """The command that drops exactly that entry."""
    who = entry.who or entry.source
    if who not in session.cast:  # A blow on nobody, by someone who has gone.
        who = next(iter(session.cast), "")
    namesakes = [other for other in entries_of(session, who) if other.name == entry.name]
    return f"waive {quoted(name_of(session, who))} {quoted(entry.name)}{hit_option(entry, namesakes)}"


_OF_EVERY_TABLE = {
    "roll": Answers(_due_words, _check_command, _check_command, starts_on="roll"),
    "blow": Answers(_blow_words, damage_command, damage_command, starts_on="amount", does="deal"),
}


def answers_to(session: Session, entry: Waiting) -> Answers:
    """How that entry is worded and answered."""
    if entry.rule:
        return ruleset_of(session).answers[entry.rule]
    if first_choice := entry.texts.get(FIRST_CHOICE):
        return Answers(_due_words, _start_of_check, _check_command, first_choice, "choose", "choose")
    return _OF_EVERY_TABLE[entry.kind]


def queued(session: Session) -> list[Waiting]:
    """The entries that games keep in queues of their own."""
    queues = (game.play.queue for game in ruleset_of(session).ranked if game.play.queue)
    return [entry for queue in queues for entry in queue.entries(session)]


def entries_of(session: Session, who: str) -> list[Waiting]:
    """All that `waive` can drop for the character with that id, in the order in which `hit=` counts."""
    return waivable(session, who) + [entry for entry in queued(session) if entry.who == who]


def all_waiting(session: Session) -> list[Waiting]:
    """Everything that waits, most pressing first.

    That is this turn's blows, the games' queues, the choices, the rolls, and then older blows. Blows
    come latest first, and the rest oldest first, which is how commands answer them.
    """
    fresh_blows: list[Waiting] = []
    older_blows: list[Waiting] = []
    choices = []
    rolls = []
    for entry in session.waiting.values():
        if entry.kind == "choice":
            choices.append(entry)
        elif entry.kind == "roll":
            rolls.append(entry)
        elif is_from_an_earlier_turn(session, entry):
            older_blows.insert(0, entry)
        else:
            fresh_blows.insert(0, entry)
    return [*fresh_blows, *queued(session), *choices, *rolls, *older_blows]


def in_words(session: Session, entry: Waiting, odds: str = "") -> str:
    """An entry in one line, marked if it is from an earlier turn."""
    words = answers_to(session, entry).words(session, entry)
    if odds:
        words += f", {odds}"
    return f"{words} ({EARLIER})" if is_from_an_earlier_turn(session, entry) else words


def waiting_in_words(session: Session) -> list[str]:
    """What `get waiting` lists."""
    return [in_words(session, entry) for entry in all_waiting(session)]
