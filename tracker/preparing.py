"""A prepared scene, dressed as a session so that every panel and command can work on it.

Only the table is saved or shown to players. What a command does to the open scene is folded back into it.
"""

from tracker.changes import dump, parts_of
from tracker.core.errors import Refusal
from tracker.core.names import fold
from tracker.core.stored.base_session import SceneNotes
from tracker.core.stored.track import Track
from tracker.core.words import listed
from tracker.ruleset import ruleset_of
from tracker.session import PreparedScene, Session, SessionDraft

NO_PLAY = "Nothing is played while you prepare. Start the scene, or go back to the table with: prepare off"
_PARTS_OF_A_SCENE = {"chronicle", "init", "maps"}
_RULES = ("rules", "rule_files")
_CHRONICLE_OF_A_SCENE = {"scenes", "clocks", "effects"}
"""The fields of the chronicle that a command may change while a scene is prepared."""


def in_view(table: Session) -> Session:
    """The open scene if there is one, else the table."""
    preparing = table.chronicle.preparing
    return opened(table, table.prepared[preparing]) if preparing else table


def as_written(table: Session, scene: PreparedScene) -> Session:
    """A prepared scene as a session, with the party beside its own cast. It shares the scene's parts.

    A PC who has the name or id of one of its cast is left out.
    """
    own = {who.id: who for who in scene.cast}
    own_names = {fold(who.name) for who in scene.cast}
    party = {}
    for who in table.cast.values():
        if who.pc and not who.benched and who.id not in own and fold(who.name) not in own_names:
            party[who.id] = who

    fields = type(table).model_fields
    blank_parts = {name: fields[name].default for name in parts_of(table) if name not in _RULES}
    notes = SceneNotes.model_construct(scene=table.chronicle.now.scene, title=scene.title, notes=scene.notes)
    scene_parts = {
        "chronicle": table.chronicle.model_copy(update={"scenes": [notes], "clocks": scene.clocks}),
        "cast": party | own,
        "waiting": scene.waiting,
        "init": Track.model_construct(seats=scene.seats),
        "maps": scene.maps,
    }
    session = table.model_copy(update=blank_parts | scene_parts)
    session._table = table
    return session


def opened(table: Session, scene: PreparedScene) -> Session:
    """A prepared scene as a session to work on: its maps place only those who are there."""
    session = as_written(table, scene)
    vars(session)["maps"] = ruleset_of(table).maps.keeping_only(scene.maps, session.cast)
    return session


def folded_back(draft: SessionDraft, after: Session) -> Session:
    """The table, with the open scene as `after` has it. Refuses anything that is no part of a scene."""
    before = draft.before
    table = draft.before.table
    scene = table.prepared[table.chronicle.preparing or ""]
    party = before.cast.keys() - {who.id for who in scene.cast}
    own = [who for who in after.cast.values() if who.id not in party]
    seats = [seat for seat in after.init.seats if seat.who not in party]

    if after.rule_files is not before.rule_files:  # A newcomer has brought their rules.
        table = _with_rules_of(after, table)
        before = _with_rules_of(after, before)
    _refuse_play(before, after)
    changed = [
        who.name for key, who in before.cast.items() if key in party and after.cast.get(key) is not who
    ]
    if changed:
        raise Refusal(f"{listed(changed)} cannot be changed while you prepare. Go back with: prepare off")
    if len(seats) < len(after.init.seats):
        draft.say("The party's scores are not kept: they are asked for when the scene starts.")

    notes = after.chronicle.scene()
    fields = {
        "title": notes.title,
        "notes": notes.notes,
        "clocks": after.chronicle.clocks,
        "maps": ruleset_of(table).maps.with_absent(after.maps, scene.maps, before.cast | after.cast),
        "cast": own,
        "waiting": after.waiting,
        "seats": seats,
        "health_dice": _formulas(draft, "hp", scene.health_dice, {who.id for who in own}),
        "initiative_dice": _formulas(draft, "init", scene.initiative_dice, {seat.key for seat in seats}),
    }
    edited = scene.model_copy(update=fields)
    if (written := dump(edited)) == dump(scene):
        return table
    scene.model_validate(written)  # Else a save could be written that would not open.
    return table.model_copy(update={"prepared": table.prepared | {scene.id: edited}})


def _with_rules_of(source: Session, session: Session) -> Session:
    """That session, with the games, the rule files and the rulings of `source`."""
    chronicle = session.chronicle.model_copy(update={"games": source.chronicle.games})
    rules = {name: getattr(source, name) for name in _RULES}
    return session.model_copy(update=rules | {"chronicle": chronicle})


def _formulas(draft: SessionDraft, kind: str, earlier: dict[str, str], keys: set[str]) -> dict[str, str]:
    """The dice of that kind that the scene rolls when it starts, for those who are still in it."""
    given = {key: text for (its_kind, key), text in draft.formulas.items() if its_kind == kind}
    return {key: text for key, text in (earlier | given).items() if text and key in keys}


def _refuse_play(before: Session, after: Session) -> None:
    """Refuse a command that starts play, or changes what a prepared scene does not hold."""
    if after.init.running or after.social.running or before.chronicle.now != after.chronicle.now:
        raise Refusal(NO_PLAY)
    if any(entry.kind == "blow" for entry in after.waiting.values()):
        raise Refusal(NO_PLAY)
    changed = {name for name in parts_of(before) if getattr(before, name) is not getattr(after, name)}
    chronicle_before = before.chronicle.model_dump(exclude=_CHRONICLE_OF_A_SCENE)
    chronicle_after = after.chronicle.model_dump(exclude=_CHRONICLE_OF_A_SCENE)
    if changed - _PARTS_OF_A_SCENE or chronicle_before != chronicle_after:
        raise Refusal(
            "That belongs to the table. A scene holds NPCs, their initiative, maps, clocks and notes. "
            "Go back with: prepare off"
        )
