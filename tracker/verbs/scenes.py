"""Preparing scenes, and starting them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated

from tracker.cast import membership
from tracker.cast.numbering import highest_number
from tracker.core import limits
from tracker.core.coerce import to_text
from tracker.core.commands.apt import Apt, AptMoment
from tracker.core.commands.arguments import Arg, Choice, Opt, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.draft import Offer
from tracker.core.errors import Refusal
from tracker.core.names import exactly, fold, named, new_id
from tracker.core.order import turns
from tracker.core.order.scores import seat_packs
from tracker.core.sheet.health import names_of
from tracker.core.sheet.waiting import add_waiting
from tracker.core.stored.base_session import tracks
from tracker.core.stored.track import Seat
from tracker.core.words import listed, quoted
from tracker.ruleset import ruleset_of
from tracker.session import Member, PreparedScene, Session, SessionDraft, SessionScope

AREA = "Prepared scenes"
OFF = "off"


def keep_scene(draft: SessionDraft, scene: PreparedScene) -> None:
    """Store a prepared scene in the session, in place of any with its id."""
    if fold(scene.name) == OFF:
        raise Refusal(f'A scene cannot be called "{OFF}", which means going back to the table.')
    if scene.id not in draft.session.prepared and len(draft.session.prepared) >= limits.SCENES:
        raise Refusal(f"A session stops at {limits.SCENES} prepared scenes. Delete one with: unprepare NAME")
    vars(draft.session)["prepared"] = draft.session.prepared | {scene.id: scene}


def _describe(scene: PreparedScene) -> str:
    """A scene in one line: whether it has been played, its cast and its first note."""
    counts = Counter(who.copy_of or who.name for who in scene.cast)
    kinds = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
    played = "played" if scene.played else ""
    note = scene.notes[0].partition("\n")[0] if scene.notes else ""
    return " · ".join(filter(None, [played, listed(kinds, most=5), note])) or "empty"


def scene_choices(scope: SessionScope) -> list[Choice]:
    """The prepared scenes, with those that have been played last."""
    scenes = sorted(scope.session.prepared.values(), key=lambda scene: bool(scene.played))
    return [Choice(scene.name, _describe(scene)) for scene in scenes]


def _scenes_or_off(scope: SessionScope) -> list[Choice]:
    choices = scene_choices(scope)
    if scope.session.open_scene:
        choices.insert(0, Choice(OFF, "back to the table"))
    return choices


def _likely_scene(scope: SessionScope) -> str:
    if scene := scope.session.open_scene:
        return scene.name
    choices = scene_choices(scope)
    return choices[0].value if choices else ""


def _back_to_the_table(draft: SessionDraft) -> None:
    scene = draft.session.open_scene
    if scene is None:
        raise Refusal("No scene is being prepared. Open one with: prepare NAME", "name")
    draft.edit(draft.session.chronicle).preparing = None
    draft.say(f"Back at the table. {scene.name} is ready: start {quoted(scene.name)}")


def _new_scene(draft: SessionDraft, name: str) -> PreparedScene:
    ruleset = ruleset_of(draft.session)
    scene = ruleset.scene.model_validate({"id": new_id(name, draft.session.prepared), "name": name})
    scene.maps = ruleset.maps.blank_named(name) or scene.maps
    keep_scene(draft, scene)
    return scene


class Prepare(Action):
    """Set the table aside and build a scene for later, unseen by the players; or go back with off.

    The usual panels, keys and commands build it: its NPCs, their initiative, a map, clocks and notes.
    """

    verb = "prepare"
    also_called = "prep, plan, encounter"
    area = AREA
    key = "("
    topic = "bookkeeping"
    on_table = True
    title = "Prepare scene"
    name: Annotated[
        str,
        Arg(
            "a scene, a name for a new one, or off",
            _scenes_or_off,
            lambda scope: OFF if scope.session.open_scene else "",
            open=True,
            title="Scene",
            syntax=Syntax(shape="text"),
        ),
    ]

    def apply(self, draft: SessionDraft) -> None:
        name = " ".join(self.name.split())
        if fold(name) == OFF:
            _back_to_the_table(draft)
            return
        prepared = draft.session.prepared.values()
        draft.mind_namesakes("prepared scene", name, (scene.name for scene in prepared))
        scene = exactly(name, prepared) or _new_scene(draft, name)
        draft.edit(draft.session.chronicle).preparing = scene.id
        draft.say(f"Preparing {scene.name}. The table waits as it is, and the players see none of this.")


class OnScene(Action):
    """An action on a scene that has been prepared."""

    area = AREA
    on_table = True
    name: Annotated[str, Arg("a prepared scene", scene_choices, _likely_scene, title="Scene")]

    @classmethod
    def unavailable(cls, session: Session) -> str:
        return "" if session.prepared else "No scene is prepared. Make one with: prepare NAME"

    def scene(self, draft: SessionDraft) -> PreparedScene:
        """The one that is named."""
        fix = "" if draft.session.prepared else "Make one with: prepare NAME"
        return named(self.name, draft.session.prepared.values(), "prepared scene", fix)


class Unprepare(OnScene):
    """Delete a prepared scene."""

    verb = "unprepare"
    topic = "bookkeeping"
    title = "Delete prepared scene"

    def apply(self, draft: SessionDraft) -> None:
        scene = self.scene(draft)
        prepared = draft.session.prepared
        vars(draft.session)["prepared"] = {
            key: other for key, other in prepared.items() if other is not scene
        }
        if scene.id == draft.session.chronicle.preparing:
            draft.edit(draft.session.chronicle).preparing = None
        draft.say(f"Deleted the prepared scene {scene.name} ({_describe(scene)}).")


def _is_between_scenes(moment: AptMoment) -> bool:
    """Whether a scene is prepared, and no order runs."""
    return bool(moment.session.prepared) and not any(track.running for _, track in tracks(moment.session))


class Start(OnScene):
    """Bring a prepared scene onto the table. It ends nothing, and can be started again.

    Its dice for health and initiative are rolled now, and a name that is taken gets a number.
    """

    verb = "start"
    key = ")"
    apt = (Apt("table", 3, "Start a prepared scene", "start scene", _is_between_scenes),)
    topic = "story"
    title = "Start prepared scene"
    hidden: Annotated[bool, Opt("keep all that it brings from the players")] = False

    def apply(self, draft: SessionDraft) -> None:
        scene = self.scene(draft)
        draft.edit(draft.session.chronicle).preparing = None
        arrivals = {who.id: self._enrol(draft, who) for who in scene.cast}
        cast = f", with {names_of(arrivals.values())}" if arrivals else ""
        draft.say(f"The scene {scene.name} starts{cast}.")
        if any(who.origin for who in arrivals.values()):
            from tracker.verbs.newcomers_rules import bring_their_rules  # A launch has no need of it.

            bring_their_rules(draft, list(arrivals.values()))

        ids = _ids_at_the_table(draft, arrivals)
        for who in arrivals.values():
            who.follow_ids(ids)
        _roll_health(draft, scene, arrivals)
        _seat_arrivals(draft, scene, arrivals)
        _bring_what_waits(draft, scene, ids)
        ruleset_of(draft.session).maps.start(draft, scene.maps, ids, self.hidden)
        self._hand_over_notes(draft, scene, [who.id for who in arrivals.values()])
        keep_scene(draft, scene.model_copy(update={"played": scene.played + 1}))

        draft.value = [who.name for who in arrivals.values()]
        if scene.seats and (unseated := _without_initiative(draft)):
            draft.offer = Offer(f"initiative for {names_of(unseated)}", "rollcall ")

    def _enrol(self, draft: SessionDraft, who: Member) -> Member:
        sheet = who.model_dump(exclude_defaults=True) | {"seen_as": None, "hidden": who.hidden or self.hidden}
        role = f"the scene's {who.name}"
        name = membership.earlier_name(draft, role) or _free_name(draft, who)
        if name == who.name:
            return membership.enrol(draft, name, sheet, role)
        return membership.enrol_renamed(draft, who.copy_of or who.name, name, sheet, role)

    def _hand_over_notes(self, draft: SessionDraft, scene: PreparedScene, guests: list[str]) -> None:
        chronicle = draft.edit(draft.session.chronicle)
        now = chronicle.kept_scene()
        now.title = now.title or scene.title or scene.name
        now.notes += [note for note in scene.notes if note not in now.notes]
        now.guests += guests
        for clock in scene.clocks:
            if exactly(clock.name, chronicle.clocks):
                draft.say(f"The clock {clock.name} is kept as it stands.")
            else:
                chronicle.clocks.append(clock.model_copy(update={"open": clock.open and not self.hidden}))
        for note in scene.notes:
            draft.say(f"Note: {note}", "turn")


def _ids_at_the_table(draft: SessionDraft, arrivals: dict[str, Member]) -> dict[str, str]:
    """From each id that the scene knows, its own cast's and the party's, to the id at the table."""
    ids = {key: who.id for key, who in arrivals.items()}
    for who in draft.before.cast.values():
        if who.pc and not who.benched:
            ids.setdefault(who.id, who.id)
    return ids


def _without_initiative(draft: SessionDraft) -> list[Member]:
    able = (who for who in draft.cast.values() if who.takes_turns() and not (who.benched or who.out))
    return [who for who in able if not draft.session.init.seat(who.id)]


def _free_name(draft: SessionDraft, who: Member) -> str:
    """Their own name; or the next number, if that is taken or the table has copies of its own."""
    stem = who.copy_of or who.name
    names_before = (other.name for other in draft.before.cast.values())
    follows_copies = who.copy_of and highest_number(stem, names_before)
    if not follows_copies and not exactly(who.name, draft.cast.values()):
        return who.name
    highest = highest_number(stem, (other.name for other in draft.cast.values()))
    # Whoever bears the bare name counts as the first.
    return f"{stem} {max(highest, 1) + 1}"


def _roll_health(draft: SessionDraft, scene: PreparedScene, arrivals: dict[str, Member]) -> None:
    rolled = []
    for key, dice in scene.health_dice.items():
        if who := arrivals.get(key):
            wound = (who.full_health or 0) - (who.health or 0)
            was_standing = (who.health or 0) > 0
            who.max_hp = max(draft.roll(dice), 1)
            who.hp = max(who.max_hp - wound, 1) if was_standing else who.health
            rolled.append(f"{who.name} {who.max_hp}")
    if rolled:
        draft.say(f"Health: {'; '.join(rolled)}.")


def _bring_what_waits(draft: SessionDraft, scene: PreparedScene, ids: Mapping[str, str]) -> None:
    """Whatever fell due while the scene was prepared now waits at the table."""
    for entry in scene.waiting.values():
        if entry.who and entry.who in ids:
            fields = entry.model_dump(exclude={"id", "step", "turn", "who", "source"})
            add_waiting(draft, who=ids[entry.who], source=ids.get(entry.source or ""), **fields)


def _seat_arrivals(draft: SessionDraft, scene: PreparedScene, arrivals: dict[str, Member]) -> None:
    """Give them the places in the initiative order that the scene has for them: own turns first."""

    def packs(seats: Iterable[Seat]) -> list[tuple[list[Member], str]]:
        groups: dict[int | str, list[Seat]] = {}
        for seat in seats:
            groups.setdefault(seat.pack or seat.key, []).append(seat)
        found = []
        for group in groups.values():
            members = [arrivals[seat.who] for seat in group]
            found.append((members, _score(scene, group[0])))
        return found

    seats = [seat for seat in scene.seats if not seat.gone and seat.who in arrivals]
    if own_turns := packs(seat for seat in seats if not seat.extra):
        seat_packs(draft, "init", own_turns)
    if further_turns := packs(seat for seat in seats if seat.extra):
        seat_packs(draft, "init", further_turns, also=True)
    turns.revive(draft, "init")


def _score(scene: PreparedScene, seat: Seat) -> str:
    """That seat's score as `init` takes it: its dice, if it has any."""
    if seat.key in scene.initiative_dice:
        return scene.initiative_dice[seat.key]
    if seat.score is None:
        return "auto"
    return f"{to_text(seat.score)}f" if seat.failed else to_text(seat.score)
