"""The QR code and the address. It fills the screen, since players point their cameras at it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, Protocol

from tracker.core.manifest.public import TableSecret
from tracker.core.words import counted, listed, quoted
from tracker.ruleset import games_of
from tracker.ui.dialogs.dialog import BORDERS, MARGINS, Dialog, DialogHost, heading, inset
from tracker.ui.draw.elements import framed, paragraph
from tracker.ui.draw.text import Line, width_of
from tracker.ui.keymap import Hint

QUIET_ZONE = 4
NARROWEST_TEXT = 24
WIDEST_TEXT = 48
GAP = "  "
"""Between the code and the text beside it."""
COMMANDS = {"O": "share off", "R": "share new", "X": "share clear", "S": "seat"}
SECRET_KEY = "D"
LET_IN_KEY = "L"
# By whether the upper and the lower module are dark. Backgrounds fill the gaps between a terminal's lines.
_CELLS = {
    (False, False): (" ", "on-white"),
    (False, True): ("▄", "on-white"),
    (True, False): ("▄", "on-black"),
    (True, True): (" ", "on-black"),
}


class Invitation(NamedTuple):
    """How players reach the shared view, and how many pages have."""

    url: str
    network: str
    has_other_networks: bool
    pages: int
    warnings: Sequence[str]
    also_shown: str = ""
    """What else the GM can show them."""
    asking: Sequence[str] = ()
    """The phones that one key would let in, each by the name that players see and its number."""
    letting_in: str = ""
    """The command that lets in just those."""
    has_seats: bool = False
    """Whether any phone has a seat, or is asking for one."""


class Inviter(Protocol):
    """All that the dialog sees of the sharing."""

    def invitation(self) -> Invitation | None: ...
    def next_address(self) -> None: ...


@lru_cache(maxsize=1)
def qr_code(text: str) -> list[Line]:
    """The text as a QR code, with two rows of modules to a line."""
    import segno  # Only sharing needs it, so it stays out of the launch.

    rows = segno.make_qr(text, error="l").matrix_iter(border=QUIET_ZONE)
    lines = []
    for upper_row in rows:
        lower_row = next(rows, ())
        pairs = zip_longest(upper_row, lower_row, fillvalue=0)
        lines.append(tuple(_CELLS[bool(upper), bool(lower)] for upper, lower in pairs))
    return lines


def _blank_lines(count: int) -> list[Line]:
    return [()] * count


def _centred(lines: list[Line], width: int, height: int) -> list[Line]:
    margin = " " * ((width - max(map(width_of, lines))) // 2)
    above = _blank_lines((height - len(lines)) // 2)
    return above + [((margin, ""), *line) for line in lines]


def _advice(invitation: Invitation, width: int) -> list[Line]:
    """What to do with the code, what may be in the way, and how many have connected."""
    paragraphs = [("Scan this with a phone's camera, or type the address into a TV's browser.", "bold")]
    if invitation.asking:
        paragraphs.append((f"{LET_IN_KEY} lets in {listed(invitation.asking)}.", "accent bold"))
    if invitation.warnings:
        paragraphs += [(warning, "warn") for warning in invitation.warnings]
    else:
        network = f" ({invitation.network})" if invitation.network else ""
        paragraphs.append((f"They must be on the same network as this computer{network}.", ""))
    if invitation.also_shown:
        paragraphs.append((invitation.also_shown, ""))
    pages = counted(invitation.pages, "page")
    paragraphs.append((f"{pages} connected", "good" if invitation.pages else "dim"))

    lines: list[Line] = []
    for text, style in paragraphs:
        if lines:
            lines.append(())
        lines += paragraph(text, width, style, indent="")
    return lines


def _poster(invitation: Invitation, width: int, height: int) -> list[Line]:
    """The code, with the advice beside it and the address under it. A small window goes without the code."""
    code = qr_code(invitation.url)
    address = paragraph(invitation.url, width, "accent bold", indent="")
    advice_width = min(width - width_of(code[0]) - len(GAP), WIDEST_TEXT)
    spare_rows = height - len(code) - len(address)
    if advice_width < NARROWEST_TEXT or spare_rows < 0:
        too_small = paragraph("Make the window at least 80×24 to see the QR code.", width, "warn", indent="")
        return [*address, *too_small, *_advice(invitation, width)]

    advice = _advice(invitation, advice_width)
    advice = _blank_lines((len(code) - len(advice)) // 2) + advice
    side_by_side = zip_longest(code, advice[: len(code)], fillvalue=())
    lines = [(*left, (GAP, ""), *right) for left, right in side_by_side]
    if spare_rows:
        lines.append(())
    return _centred(lines + address, width, height)


class ShareDialog(Dialog):
    """Shows players how to reach their view."""

    covers_all = True

    def __init__(self, desk: DialogHost, sharing: Inviter) -> None:
        super().__init__(desk)
        self._sharing = sharing
        self._letting_in = ""
        """As last drawn, so that the key lets in nobody whom the GM has not seen."""

    def _has_other_networks(self) -> bool:
        invitation = self._sharing.invitation()
        return invitation is not None and invitation.has_other_networks

    def _secret(self) -> TableSecret | None:
        """What this table can show to the players besides its characters."""
        return next(iter(games_of(self.desk.session.table).secrets), None)

    def _verb_for(self, secret: TableSecret) -> str:
        return "hide" if secret.is_open(self.desk.session.table) else "reveal"

    def _also_shown(self) -> str:
        """The sentence about the key that shows or hides the table's secret."""
        secret = self._secret()
        if secret is None:
            return ""
        if secret.is_open(self.desk.session.table):
            return f"They see the {secret.word}. {SECRET_KEY} hides it."
        return f"{SECRET_KEY} also shows them {secret.title}."

    def handle(self, key: str) -> None:
        if key in ("enter", self.desk.keymap["share"].key):
            self.close()
        elif key in COMMANDS:
            self.close()
            self.desk.run(COMMANDS[key])
        elif key == SECRET_KEY and (secret := self._secret()):
            self.close()
            self.desk.run(f"{self._verb_for(secret)} {quoted(secret.full_name)}")
            if not self.desk.session.chronicle.preparing:  # There it is refused, which must be seen.
                self.desk.open(self)
        elif key == LET_IN_KEY and self._letting_in:
            self.close()
            self.desk.run(self._letting_in)
            self.desk.open(self)
        elif key == "tab" and self._has_other_networks():
            self.close()  # So that a refusal can be seen.
            self._sharing.next_address()
            self.desk.open(self)

    def lines(self, width: int, most: int) -> list[Line]:
        invitation = self._sharing.invitation()
        if not invitation:
            return framed(heading("Share"), [((" Sharing has stopped.", ""),)], width, most, "accent")
        self._letting_in = invitation.letting_in
        title = heading("Share", "the players' view, on a TV and their phones")
        body = _poster(invitation._replace(also_shown=self._also_shown()), width - MARGINS, most - BORDERS)
        return framed(title, inset(body), width, most, "accent")

    def hints(self) -> list[Hint]:
        hints = [Hint("escape", "back"), Hint("O", "stop sharing"), Hint("R", "new address")]
        if (invitation := self._sharing.invitation()) and invitation.has_seats:
            hints.append(Hint("S", "seats"))
        if secret := self._secret():
            hints.append(Hint(SECRET_KEY, f"{self._verb_for(secret)} {secret.word}"))
        if self._has_other_networks():
            hints.append(Hint("tab", "next network"))
        if self.desk.inbox.waiting:
            hints.append(Hint("X", "discard numbers"))
        return hints
