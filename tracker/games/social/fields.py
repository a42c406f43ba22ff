"""A GURPS character's fields."""

from dataclasses import replace

from tracker.core.coerce import split_pairs, to_text, whole_number
from tracker.core.fields import Field, Slot, stored
from tracker.core.names import fold
from tracker.games.social.graph import clean_name, find_state
from tracker.games.social.model import SocialDraft, Socialite
from tracker.games.social.places import put, take_off


def _from_iq(name: str, hint: str) -> Field:
    """Reads as IQ while unset, but is written out only if it is set."""
    field = stored(Socialite, name, hint, read=f"{name}_level")
    return replace(field, spell=lambda slot: to_text(getattr(slot.who, name)))


def _write_skills(draft: SocialDraft, slot: Slot, text: str) -> None:
    pairs = split_pairs(text, "Diplomacy=12; Fast-Talk=14")
    slot.who.skills = dict({fold(name): (name, whole_number(level)) for name, level in pairs}.values())


def _read_state(slot: Slot) -> str | None:
    state = slot.session.maps.board.state_of(slot.who.id)
    return state.name if state else None


def _write_state(draft: SocialDraft, slot: Slot, text: str) -> None:
    board = draft.session.maps.board
    if text.strip():
        put(draft, slot.who, find_state(board, text))
    elif board.state_of(slot.who.id):
        take_off(draft, [slot.who.id])


def _write_influence(draft: SocialDraft, slot: Slot, text: str) -> None:
    slot.who.set_influence(clean_name(slot.key, "circle"), whole_number(text) if text.strip() else 0)


FIELDS = (
    stored(Socialite, "st", "Strength"),
    stored(Socialite, "dx", "Dexterity"),
    stored(Socialite, "iq", "Intelligence"),
    stored(Socialite, "ht", "Health"),
    _from_iq("will", "Will; IQ if blank"),
    _from_iq("per", "Perception; IQ if blank"),
    stored(Socialite, "basic_speed", "Basic Speed, such as 5.25; (DX + HT) / 4 if blank"),
    stored(Socialite, "standing", "Status and the like, added to social rolls"),
    Field("skills", "like: Diplomacy=12; Fast-Talk=14", lambda slot: dict(slot.who.skills), _write_skills),
    stored(Socialite, "disadvantages", "like: Bad Temper; Greed"),
    # Placing someone may lower their composure, so the state is written first.
    Field("state", "where they stand on the map", _read_state, _write_state),
    stored(Socialite, "composure", "0 or less, for this engagement"),
    Field(
        "influence.*",
        "0 or less: influence lost with a circle",
        lambda slot: slot.who.influence_with(slot.key),
        _write_influence,
        keys=lambda who: list(who.influence),
        any_key=True,
    ),
    stored(Socialite, "xp", "experience from engagements"),
)
