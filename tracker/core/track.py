"""A turn order as it is stored."""

from collections.abc import Callable

from tracker.core.model import Count, Decimal, Id, Items, Model
from tracker.core.words import number


class Seat(Model):
    who: Id
    score: Decimal | None = None
    failed: bool = False
    joined: Count = 0
    by_hand: bool = False
    held: Count = 0
    """The round in which they waited, while that turn is unspent."""
    gone: bool = False
    """They have left; the seat stays while an effect counts down at this place."""

    @property
    def score_text(self) -> str:
        return "" if self.score is None else number(self.score) + ("f" if self.failed else "")


class Track(Model):
    seats: list[Seat] = []
    round: Count = 0
    turn: Id | None = None
    done: list[Id] = []
    """Who has had a turn this round, or joined too late for one."""
    interrupted: Items[Id] = []
    halted: bool = False
    seen_turn: Id | None = None
    seen_round: Count | None = None
    """What the players still see while a hidden character has the marker."""

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.gone]

    def seat(self, who: str | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.who == who and not seat.gone), None)

    def is_waiting(self, seat: Seat) -> bool:
        return bool(seat.held) and seat.who != self.turn and seat.who not in self.interrupted

    def above_marker(self, who: str) -> bool:
        """Measured from the turn in its regular place, not from whoever has cut in."""
        order = [seat.who for seat in self.seats]
        marker = self.interrupted[0] if self.interrupted else self.turn
        return marker in order and who in order and order.index(who) < order.index(marker)

    def up_next(self, able: Callable[[str], bool]) -> str | None:
        ready = [seat.who for seat in self.present if able(seat.who)]
        done = set(self.done)
        due = [*reversed(self.interrupted), *(who for who in ready if who not in done), *ready]
        return due[0] if due and not self.halted else None

    def place(self, seat: Seat, rank: Callable[[Seat], tuple[float, ...]]) -> None:
        """Insert where the fewest pairs are out of rank, so that an order set by hand survives."""
        own = rank(seat)
        best = cost = best_cost = 0
        for index, other in enumerate(self.seats, 1):
            # All the seats that only an effect keeps weigh less than any one that is taken.
            weight = 1 if other.gone else len(self.seats) * (1 if other.by_hand else 2)
            cost += -weight if rank(other) > own else weight
            if cost < best_cost:
                best, best_cost = index, cost
        self.seats.insert(best, seat)
