"""Which device speaks for which PC, and which are asking to. The screen calls a chair a seat."""

import secrets
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256
from typing import Literal, NamedTuple

MOST_REQUESTS = 32
MOST_FROM_ONE_ADDRESS = 8
ENDINGS_REMEMBERED = 64
SECRET_BYTES = 16
CODES = range(10, 100)
ChairEnding = Literal["refused", "ended", "moved"]


class ChairRequest(NamedTuple):
    """A device that is waiting to be let in."""

    who: str
    name: str
    """As the device asked for them. If they are hidden and renamed meanwhile, it learns nothing."""
    code: int
    """Its page shows this too, so that the GM can tell whose it is."""
    digest: str
    address: str


def digest_of_secret(secret: str) -> str:
    """What is kept in place of a secret."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Chairs:
    """Holds the seats and the requests for them. A PC has one seat, and a device one secret."""

    def __init__(self) -> None:
        self.holders: dict[str, str] = {}
        """For each seated character's id, the digest of their device's secret."""
        self.requests: list[ChairRequest] = []
        self.on_end: list[Callable[[str], None]] = []
        """Each is told the character's id when a seat ends, or moves to another device."""
        self._endings: dict[str, ChairEnding] = {}

    @property
    def seated(self) -> Collection[str]:
        """The ids of the characters who have a seat."""
        return self.holders.keys()

    def holder(self, secret: str) -> str:
        """The id of the character whom that secret speaks for, or a blank."""
        digest = digest_of_secret(secret)
        return next((who for who, held in self.holders.items() if held == digest), "")

    def request_of(self, secret: str) -> ChairRequest | None:
        """The request that the device with that secret is waiting on."""
        digest = digest_of_secret(secret)
        return next((request for request in self.requests if request.digest == digest), None)

    def ending_of(self, secret: str) -> ChairEnding | None:
        """Why that secret is no longer any good, if it stopped lately."""
        return self._endings.get(digest_of_secret(secret))

    def requests_for(self, who: str) -> list[ChairRequest]:
        """The devices that are asking for that character, oldest first."""
        return [request for request in self.requests if request.who == who]

    def uncontested(self) -> list[ChairRequest]:
        """The requests for a seat that is free, and that no other device wants."""
        free = [request for request in self.requests if request.who not in self.holders]
        return [request for request in free if len(self.requests_for(request.who)) == 1]

    def ask(self, who: str, name: str, address: str) -> str:
        """Note a request, and return the device's new secret; or a blank, if too many are waiting."""
        from_there = [request for request in self.requests if request.address == address]
        if len(self.requests) >= MOST_REQUESTS or len(from_there) >= MOST_FROM_ONE_ADDRESS:
            return ""
        secret = secrets.token_hex(SECRET_BYTES)
        taken = {request.code for request in self.requests}
        code = secrets.choice([code for code in CODES if code not in taken])
        self.requests.append(ChairRequest(who, name, code, digest_of_secret(secret), address))
        return secret

    def let_in(self, request: ChairRequest) -> None:
        """Give that device the seat, in place of any that has it. Others who asked for it are refused."""
        self.requests.remove(request)
        for rival in self.requests_for(request.who):
            self.refuse(rival)
        self.take_back(request.who, "moved")
        self.holders[request.who] = request.digest

    def refuse(self, request: ChairRequest) -> None:
        """Turn a request down."""
        self.requests.remove(request)
        self._note_ending(request.digest, "refused")

    def take_back(self, who: str, ending: ChairEnding = "ended") -> None:
        """End that character's seat, if they have one."""
        if digest := self.holders.pop(who, ""):
            self._note_ending(digest, ending)
            for tell in self.on_end:
                tell(who)

    def give_up(self, secret: str) -> None:
        """End the seat or the request of a device, at its own wish."""
        if request := self.request_of(secret):
            self.requests.remove(request)
        self.take_back(self.holder(secret))

    def start_from(self, holders: Mapping[str, str]) -> None:
        """Forget every request, and have just those seats."""
        self.requests = []
        for who, digest in list(self.holders.items()):
            if holders.get(who) != digest:
                self.take_back(who)
        self.holders = dict(holders)

    def _note_ending(self, digest: str, ending: ChairEnding) -> None:
        self._endings[digest] = ending
        if len(self._endings) > ENDINGS_REMEMBERED:
            del self._endings[next(iter(self._endings))]
