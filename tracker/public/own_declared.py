"""What a seated player sees of the numbers that rule files give their character."""

from collections.abc import Iterator

from tracker.cast.fields import declared_fields
from tracker.core.manifest.hooks import OwnMove
from tracker.core.manifest.own_sheet import OwnGroup, OwnLine, own_check, own_gauge, own_group, own_level
from tracker.public.own_numbers import own_numbers
from tracker.ruleset import declared_games
from tracker.session import Member, Session

MOST_NOTCHES = 12
LONGEST_ON_A_TILE = 6


def declared_groups(session: Session, who: Member) -> list[OwnGroup]:
    """Their stats, the gauges that are theirs to see, their weapons and abilities, and what they can roll."""
    gauges = []
    short = []
    others = []
    lacked = _sizes_of_gauges_lacked(session, who)
    for number in own_numbers(session, who):
        if number.name in lacked and not number.value:
            continue
        line = own_level(number.label, number.value)
        if number.size:
            gauges.append(_gauge(number.label, number.value, number.size))
        elif len(number.label) <= LONGEST_ON_A_TILE:
            short.append(line)
        else:
            others.append(line)

    for name, field in declared_fields(session).items():
        is_revealed = field.seen == "gm" and name in who.revealed
        if is_revealed and field.gauge and (level := field.gauge.level(who)):
            gauges.append(_gauge(field.title, level.now, level.most or 0))
    moves = list(_moves(session, who))
    return [
        own_group("", gauges, "vitals"),
        own_group("", short, "tiles"),
        own_group("Weapons", (_move_line(move) for move in moves if move.level)),
        own_group("Abilities", (_move_line(move) for move in moves if not move.level)),
        own_group("Stats", others, "grid"),
        own_group("Rolls", _rolls(session)),
    ]


def _sizes_of_gauges_lacked(session: Session, who: Member) -> set[str]:
    """The numbers that would size a gauge which they do not have. At 0, those tell a player nothing."""
    fields = declared_fields(session).values()
    lacked = [field for field in fields if field.gauge and not field.gauge.most(who, "")]
    return {name for field in lacked for name in field.sources}


def _moves(session: Session, who: Member) -> Iterator[OwnMove]:
    for game in declared_games(session):
        if game.play.abilities:
            yield from game.play.abilities.own_moves(who)


def _move_line(move: OwnMove) -> OwnLine:
    roll = own_check(move.name, move.dice, start="target") if move.dice else None
    return OwnLine(move.name, move.level, note=move.terms, roll=roll)


def _rolls(session: Session) -> Iterator[OwnLine]:
    for game in declared_games(session):
        if game.play.checks:
            for name, title, dice in game.play.checks.open_to_all():
                yield OwnLine(title, dice, roll=own_check(name, dice)._replace(title=title))


def _gauge(label: str, now: int, size: int) -> OwnLine:
    line = own_gauge(label, now, size)
    gauges = tuple(gauge._replace(has_notches=size <= MOST_NOTCHES) for gauge in line.gauges)
    return line._replace(gauges=gauges)
