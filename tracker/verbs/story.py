"""The story's frame: titles, announcements, and the ends of scenes."""

from typing import Annotated, Literal

from tracker.core.commands.apt import Apt, AptMoment, with_a_cast
from tracker.core.commands.arguments import Arg, Syntax
from tracker.core.commands.command import Action
from tracker.core.commands.events import Event, Period, SceneEnded, Settled
from tracker.core.errors import Refusal
from tracker.core.order import turns
from tracker.core.sheet import effects
from tracker.core.sheet.health import carried_over
from tracker.core.stored.base_session import TRACK_TITLES, track_of
from tracker.core.stored.character import TRACKS, TrackName
from tracker.core.words import listed
from tracker.ruleset import games_of
from tracker.session import Member, SessionDraft, SessionScope
from tracker.verbs.clearing_away import clearing_offer

PERIODS = {"scene": "scene", "session": "game session", "act": "Act", "story": "Story"}
CARRIES_OVER = "Carries over: "


class Announce(Action):
    """Put a line of your own in the players' log."""

    verb = "announce"
    also_called = "tell the players, message"
    area = "Table"
    topic = "story"
    title = "Announce"
    text: Annotated[str, Arg("what the players read", syntax=Syntax(shape="text"))]

    def apply(self, draft: SessionDraft) -> None:
        draft.say(f"Announced: {self.text}")
        draft.tell(self.text)


class Title(Action):
    """Give the session a title. Players see it."""

    verb = "title"
    area = "Table"
    topic = "bookkeeping"
    title = "Name session"
    text: Annotated[
        str,
        Arg(
            "the title",
            suggest=lambda scope: scope.session.chronicle.title,
            title="Title",
            syntax=Syntax(shape="text"),
        ),
    ] = ""

    def apply(self, draft: SessionDraft) -> None:
        draft.edit(draft.session.chronicle).title = self.text
        draft.say(f"The session is called {self.text}." if self.text else "The session has no title.")


class TitleScene(Action):
    """Give this scene a title, for your screen and your recap."""

    verb = "scene"
    area = "Table"
    topic = "bookkeeping"
    title = "Name scene"
    text: Annotated[
        str,
        Arg(
            "the title",
            suggest=lambda scope: scope.session.chronicle.scene().title,
            title="Title",
            syntax=Syntax(shape="text"),
        ),
    ] = ""

    def apply(self, draft: SessionDraft) -> None:
        scene = draft.edit(draft.session.chronicle).kept_scene()
        scene.title = self.text
        title = self.text or "no title"
        draft.say(f"Scene {scene.scene}: {title}.")


def _endings(scope: SessionScope) -> list[str]:
    played = games_of(scope.session)
    orders = [name for name in played.tracks if name != "social"]
    periods = [period for game in played.games for period in game.play.periods]
    return [*orders, "scene", "session", *periods]


def _end_order(draft: SessionDraft, name: TrackName) -> None:
    title = TRACK_TITLES[name]
    if not track_of(draft.session, name).seats:
        raise Refusal(f"Nobody is in the {title} order, so there is nothing to end.")
    draft.say(f"{title} ends.")
    turns.end_track(draft, name)


def _suggest_clearing_away(draft: SessionDraft, period: Period) -> None:
    """A game's own offer keeps the key, unless all that ends is a prepared scene."""
    clearing = clearing_offer(draft.before)
    if not clearing:
        return
    ends_prepared_scene = period == "scene" and draft.before.chronicle.scene().guests
    if draft.offer and not ends_prepared_scene:
        draft.say(f"You can {clearing.label} with: {clearing.command}", "advice")
    else:
        draft.offer = clearing


def _end_period(draft: SessionDraft, period: Literal["scene", "session", "act", "story"]) -> None:
    count = getattr(draft.session.chronicle.now, period)
    headline = f"End of {PERIODS[period]} {count}."
    draft.say(headline, "ending")
    draft.emit(SceneEnded(period))
    _suggest_clearing_away(draft, period)
    draft.tell(headline, kind="ending")

    for name in TRACKS:
        turns.end_track(draft, name)
    effects.drop_timed_effects(draft, None)
    for who in draft.cast.values():
        if lasting := ", ".join(carried_over(who)):
            draft.say(f"{CARRIES_OVER}{who.name}, {lasting}.", "carries over")

    ended = {"scene", period}
    if period == "story":
        ended.add("act")
    now = draft.edit(draft.session.chronicle).now
    for stretch in ended:
        setattr(now, stretch, getattr(now, stretch) + 1)


def _could_end(moment: AptMoment) -> bool:
    """Whether there is a scene to end. One whose social order runs is concluded first."""
    return with_a_cast(moment) and not moment.session.social.running


class End(Action):
    """End an order, the scene, the game session or a longer stretch of play.

    Ending a game session, or a longer stretch, also ends the scene.
    """

    verb = "end"
    also_called = "end combat, end fight, finish, stop fight, new scene, wrap up"
    area = "Table"
    key = "Z"
    apt = (Apt("table", 2, "End the scene, or an order", "end", _could_end),)
    title = "End"
    what: Annotated[
        Literal["init", "wit", "scene", "session", "act", "story"],
        Arg("an order, or a stretch of play", _endings, lambda scope: "scene", title="What ends"),
    ]

    def apply(self, draft: SessionDraft) -> None:
        if self.what == "init" or self.what == "wit":
            _end_order(draft, self.what)
        else:
            _end_period(draft, self.what)


def announce_fight(draft: SessionDraft, event: Event) -> None:
    """Tell the players that a fight begins, with the first turn that they can see."""
    now = draft.session.init
    before = draft.before.init
    if not isinstance(event, Settled) or now.round != 1 or now.opened == before.opened:
        return
    seen = [seat for seat in now.present if not draft.cast[seat.who].hidden]
    has_begun = any(seat.key in now.opened for seat in seen)
    had_begun = any(seat.key in before.done for seat in seen)
    if had_begun or not has_begun:
        return

    ids = dict.fromkeys(seat.who for seat in seen)
    group = [draft.cast[key] for key in ids]
    party = [who for who in group if who.pc] or group
    others = [who for who in group if who not in party]
    # Two lines, since a line is withdrawn if anyone in it is hidden later.
    draft.tell(f"A fight begins: {_public_names(party)}.", *party)
    if others:
        draft.tell(f"Also in the fight: {_public_names(others)}.", *others)


def _public_names(group: list[Member]) -> str:
    return listed(who.public_name for who in group)
