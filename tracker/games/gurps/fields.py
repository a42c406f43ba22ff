"""A GURPS character's fields."""

from tracker.core.coerce import split_pairs, whole_number
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.sheet.fields import (
    NOT_IN_ROSTERS,
    RARE,
    Field,
    InEditor,
    InRosters,
    Keys,
    Slot,
    levels,
    section,
    stored,
    with_default,
)
from tracker.games.gurps.fight.trait_fields import trait_list
from tracker.games.gurps.skills import read_default
from tracker.games.gurps.social.graph import clean_name, find_state
from tracker.games.gurps.social.model import SocialDraft, SocialSheet
from tracker.games.gurps.social.places import put, take_off


def _write_skills(draft: SocialDraft, slot: Slot, text: str) -> None:
    """Replace their skills. One that is typed twice keeps its last spelling and level."""
    skills = {}
    for name, level in split_pairs(text, "Diplomacy=12; Fast-Talk=14"):
        skills[fold(name)] = (name, whole_number(level))
    slot.who.skills = dict(skills.values())


def _write_defaults(draft: SocialDraft, slot: Slot, text: str) -> None:
    defaults = dict(split_pairs(text, "Climbing=DX-5"))
    for name, default in defaults.items():
        if not read_default(default):
            raise Refusal(f'{name}: "{default}" is no attribute less a penalty. Write it like DX-5.')
    slot.who.skill_defaults = defaults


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
    circle = clean_name(slot.key, "circle")
    slot.who.set_influence(circle, whole_number(text) if text.strip() else 0)


_ATTRIBUTES = section(
    "Attributes",
    stored(SocialSheet, "st", "Strength", label="ST", rosters=InRosters(headings=("str", "strength"))),
    stored(SocialSheet, "dx", "Dexterity", label="DX", rosters=InRosters(headings=("dex", "dexterity"))),
    stored(
        SocialSheet, "iq", "Intelligence", label="IQ", rosters=InRosters(headings=("int", "intelligence"))
    ),
    stored(SocialSheet, "ht", "Health", label="HT"),
    with_default(
        SocialSheet, "will", "Will; IQ if blank", "will_level", rosters=InRosters(headings=("willpower",))
    ),
    with_default(
        SocialSheet,
        "per",
        "Perception; IQ if blank",
        "per_level",
        rosters=InRosters(headings=("perception",)),
    ),
    stored(
        SocialSheet,
        "basic_speed",
        "such as 5.25; (DX + HT) / 4 if blank",
        label="Basic Speed",
        rosters=InRosters(headings=("bs",)),
    ),
)
_TRAITS = section(
    "Skills and traits",
    stored(SocialSheet, "standing", "Status and the like, added to social rolls"),
    Field(
        "skills",
        "like: Diplomacy=12; Fast-Talk=14",
        lambda slot: dict(slot.who.skills),
        _write_skills,
        kind="list",
        stores="skills",
        editor=InEditor(listing=levels("Skill")),
        rosters=InRosters(headings=("skill", "gurps skills")),
    ),
    Field(
        "skill_defaults",
        "for skills that they lack, like: Climbing=DX-5",
        lambda slot: dict(slot.who.skill_defaults),
        _write_defaults,
        kind="list",
        lifetime="earned",
        stores="skill_defaults",
        since=3,
        editor=RARE,
    ),
    trait_list("disadvantages", "like: Bad Temper; Greed", ("disadvantage", "disads", "disad")),
)
_SOCIAL = section(
    "Social combat",
    # Placing someone may lower their composure, so the state is written first.
    Field("state", "where they stand on the map", _read_state, _write_state, rosters=NOT_IN_ROSTERS),
    stored(SocialSheet, "composure", "0 or less, for this engagement", lifetime="session"),
    Field(
        "influence.*",
        "0 or less: influence lost with a circle",
        lambda slot: slot.who.influence_with(slot.key),
        _write_influence,
        keys=Keys(lambda who: list(who.influence), open=True, label="Circle"),
        label="Influence",
        kind="number",
        lifetime="earned",
        stores="influence",
    ),
    stored(
        SocialSheet,
        "xp",
        "experience from engagements",
        label="Experience",
        lifetime="earned",
        rosters=InRosters(headings=("experience points",)),
    ),
)
FIELDS = (*_ATTRIBUTES, *_TRAITS, *_SOCIAL)
