"""What a command says while it works: to the GM's log, to the players', and to the recap."""

from collections.abc import Iterable
from typing import Protocol

from tracker.core.history import Beat, LineKind, PublicLine
from tracker.core.names import fold, matching
from tracker.core.stored.character import Character
from tracker.core.words import listed


class Concealable(Protocol):
    """Anyone or anything that can be hidden from the players."""

    @property
    def mention(self) -> str: ...
    @property
    def hidden(self) -> bool: ...


class Narration:
    """The lines that a command has said so far."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        """For the GM. The first is the step's headline."""
        self.public: list[PublicLine] = []
        """For the players."""
        self.beats: list[Beat] = []
        """For the GM's recap, in place of the headline."""
        self.remarks: list[str] = []
        """Said last, so that the headline names what was done."""
        self.kinds: dict[str, LineKind] = {}
        """The kind of each line, said or told, by its text."""

    def say(self, text: str, kind: LineKind = "") -> None:
        """Add a line to the GM's log."""
        self.lines.append(text)
        self.kinds[text] = kind

    def tell(self, text: str, *about: Concealable, kind: LineKind = "") -> None:
        """Add a line to the players' log, unless anyone or anything that it is about is hidden."""
        if not any(subject.hidden for subject in about):
            self.public.append(PublicLine(text, tuple(subject.mention for subject in about)))
            self.kinds[text] = kind

    def recount(self, who: Character, words: str, is_news: bool = True) -> None:
        """Add what they did or suffered to the GM's recap, in words that follow their name.

        It joins the story of any step that this one answers. What is no news is left out if it stands alone.
        """
        self.beats.append(Beat(who.id, who.name, words, is_news))

    def recount_attack(self, who: Character, target: Character | None, weapon: str, result: str) -> None:
        """Add an attack to the recap. `result` is blank for a plain hit. Players see only whom it is on."""
        whom = f" {target.name}" if target else ""
        means = f" with {weapon}" if weapon else ""
        self.recount(who, f"attacks{whom}{means} {result}".rstrip(), is_news=target is not None)
        if target:
            self.tell(f"{who.public_name} attacks {target.public_name}.", who, target)

    def remark(self, text: str) -> None:
        """Say something once, after all else that the command says."""
        self.remarks.append(text)

    def mind_namesakes(self, kind: str, name: str, known: Iterable[str]) -> None:
        """Remark on a new thing whose name could also be short for one that is known."""
        near = matching(name, known, str)
        if near and fold(near[0]) != fold(name):
            self.remark(
                f"{name} is a new {kind}. If you meant {listed(near, 'or')}, undo and type it in full."
            )

    def kinds_of_lines(self) -> tuple[LineKind, ...]:
        """The kind of each of the GM's lines and then the players'. Empty if none has a kind."""
        said = "\n".join(self.lines).split("\n")
        told = [line.text for line in self.public]
        kinds = tuple(self.kinds.get(line, "") for line in said + told)
        return kinds if any(kinds) else ()
