"""What T13's rules leave waiting: how each thing is found, worded and answered."""

from tracker.core.manifest.waiting import Answers
from tracker.core.names import fold
from tracker.core.sheet.waiting import change_waiting, name_of, waiting_on
from tracker.core.stored.waiting import Waiting
from tracker.core.words import quoted
from tracker.games.t13.lookups import DRAMAS, DramaKind
from tracker.games.t13.model import T13Draft, T13Session

# The rules of its entries. Each entry is named for its Handicap, Drama or Facet.
CARDS = "handicap cards"
INFECTION = "infection"
CATCHING = "catching"
DRAMA = "drama relief"
FACET_DIE = "facet die"
TALKING_BACK = "talking back"


def waiting_called(session: T13Session, who: str, rule: str, name: str) -> list[Waiting]:
    """The entries of that rule and that name which wait on a character, oldest first."""
    return [entry for entry in waiting_on(session, who, rule) if fold(entry.name) == fold(name)]


def rename_waiting(draft: T13Draft, who: str, old: str, new: str) -> None:
    """Keep a Handicap's cards and infections with it, as it takes a new name."""
    for rule in (CARDS, INFECTION):
        for entry in waiting_called(draft.session, who, rule, old):
            change_waiting(draft, entry, name=new)


def waiting_dramas(session: T13Session) -> list[Waiting]:
    """The Dramas whose relief is still to be given, oldest first."""
    return [entry for entry in session.waiting.values() if entry.rule == DRAMA]


def drama_of(entry: Waiting) -> DramaKind:
    """The kind of Drama that an entry is named for."""
    for kind in DRAMAS.values():
        if kind.name == entry.name:
            return kind
    return DramaKind(entry.name, "1 Stress", "1")  # The name was written by hand.


def _name(session: T13Session, who: str | None) -> str:
    return name_of(session, who) or "someone"


def _start(verb: str, session: T13Session, entry: Waiting) -> str:
    """A command as far as the name of whoever the entry waits on."""
    return f"{verb} {quoted(_name(session, entry.who))}"


def _cards_words(session: T13Session, entry: Waiting) -> str:
    cards = entry.texts.get("cards", "cards")
    return f"To draw: {cards} for {_name(session, entry.who)}'s {entry.name}"


def _draw(session: T13Session, entry: Waiting) -> str:
    return f"{_start('draw', session, entry)} {quoted(entry.name)}"


def _infection_words(session: T13Session, entry: Waiting) -> str:
    return f"Infection: {_name(session, entry.who)}'s {entry.name} spreads. To whom?"


def _infect(session: T13Session, entry: Waiting) -> str:
    return f"{_start('infect', session, entry)} handicap={quoted(entry.name)} "


def _catching_words(session: T13Session, entry: Waiting) -> str:
    return f"Infection: {_name(session, entry.who)} catches {entry.name} from {_name(session, entry.source)}"


def _catch(session: T13Session, entry: Waiting) -> str:
    return f"{_start('handicap', session, entry)} {quoted(entry.name)} {entry.texts.get('handicap', '')}"


def _drama_words(session: T13Session, entry: Waiting) -> str:
    return f"{entry.name}: relieve {_name(session, entry.who)} of {drama_of(entry).relieves}"


def _relieve(session: T13Session, entry: Waiting) -> str:
    least = drama_of(entry).least
    amount = f" {least}" if least else ""
    return f"{_start('relieve', session, entry)}{amount} drama={quoted(entry.name)}"


def _die_words(session: T13Session, entry: Waiting) -> str:
    return f"To choose: {_name(session, entry.who)}'s {entry.name} die"


def _give_die(session: T13Session, entry: Waiting) -> str:
    return f"{_start('die', session, entry)} {quoted(entry.name)} "


def _talk_words(session: T13Session, entry: Waiting) -> str:
    return f"Talk: {_name(session, entry.who)}'s Stress spills back onto {_name(session, entry.source)}"


def _talk_back(session: T13Session, entry: Waiting) -> str:
    return f"{_start('talk', session, entry)} {quoted(_name(session, entry.source))}"


ANSWERS = {
    CARDS: Answers(_cards_words, _draw, _draw, starts_on="cards", does="draw"),
    INFECTION: Answers(
        _infection_words, _infect, _infect, starts_on="targets", does="name them", form_does="pick"
    ),
    CATCHING: Answers(_catching_words, _catch, _catch, starts_on="boon", does="give it", form_does="change"),
    DRAMA: Answers(_drama_words, _relieve, _relieve, starts_on="who", does="do it", form_does="who"),
    FACET_DIE: Answers(
        _die_words, _give_die, _give_die, starts_on="dice", does="choose", form_does="type it"
    ),
    TALKING_BACK: Answers(
        _talk_words, _talk_back, _talk_back, starts_on="die", does="spill", form_does="pick a die"
    ),
}
