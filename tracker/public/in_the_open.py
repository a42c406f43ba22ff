"""A character without their secret effects, and a table without its secret clocks."""

from tracker.core.stored.base_session import Clock
from tracker.core.stored.character import Effect
from tracker.session import Member, Session


def open_effects(who: Member) -> list[Effect]:
    """Those of their effects that are no secret."""
    return [effect for effect in who.effects if not effect.secret]


def without_secret_effects(who: Member) -> Member:
    """A copy with only their open effects; or the character themselves, if they have no other."""
    effects = open_effects(who)
    if len(effects) == len(who.effects):
        return who
    return who.model_copy(update={"effects": effects})


def open_clocks(session: Session) -> list[Clock]:
    """The clocks that players see."""
    return [clock for clock in session.chronicle.clocks if clock.open]


def without_secret_clocks(session: Session) -> Session:
    """A copy with only the open clocks."""
    chronicle = session.chronicle.model_copy(update={"clocks": open_clocks(session)})
    return session.model_copy(update={"chronicle": chronicle})
