"""Carrying out `seat`: letting phones in, refusing them, and taking seats back."""

from tracker.commands.controls.share import SeatPlayer
from tracker.core.errors import Refusal
from tracker.core.names import exactly, fold, named
from tracker.core.words import counted, listed, quoted
from tracker.session import Member, Session
from tracker.ui.dialogs.chairs import ChairRequest, Chairs

PARTY = "party"
HOW_TO_ASK = "A player asks by picking their character on the shared page."


def carry_out_seat(command: SeatPlayer, chairs: Chairs, table: Session) -> str:
    """Do what the command says to the PCs that it names, and return the reply."""
    group = _group(command.who, table)
    if command.how == "off":
        return _take_back(group, chairs)

    asking = [request for request in chairs.requests if request.who in group]
    names = listed((who.name for who in group.values()), "or")
    if not asking:
        raise Refusal(f"No phone is asking for {names}. {HOW_TO_ASK}")
    codes = [request.code for request in asking]
    if unknown := [code for code in command.code if code not in codes]:
        fix = f"Choose from {listed(map(str, codes), 'or')}."
        raise Refusal(f"Phone #{unknown[0]} is not asking for {names}. {fix}")
    chosen = [request for request in asking if request.code in (command.code or codes)]

    if command.how == "refuse":
        for request in chosen:
            chairs.refuse(request)
        return f"Refused {counted(len(chosen), 'phone')}."
    return _let_in(chosen, group, chairs)


def _group(typed: list[str], table: Session) -> dict[str, Member]:
    cast = table.cast.values()
    group: dict[str, Member] = {}
    for name in typed:
        if fold(name) == PARTY and not exactly(name, cast):
            group |= {who.id: who for who in cast if who.pc}
            continue
        who = named(name, cast, "character")
        if not who.pc:
            raise Refusal(f"Only a PC has a seat. Make {who.name} one with: set {quoted(who.name)} pc=yes")
        group[who.id] = who
    if not group:
        raise Refusal("There is no PC to seat. Add one with: add NAME pc")
    return group


def _take_back(group: dict[str, Member], chairs: Chairs) -> str:
    seated = [who for who in group.values() if who.id in chairs.seated]
    if not seated:
        names = listed((who.name for who in group.values()), "or")
        raise Refusal(f"No phone has a seat as {names}. To turn a request down, use: seat WHO refuse")
    for who in seated:
        chairs.take_back(who.id)
    return " ".join(f"Took back {who.name}'s seat." for who in seated)


def _let_in(chosen: list[ChairRequest], group: dict[str, Member], chairs: Chairs) -> str:
    for who in group.values():
        codes = [str(request.code) for request in chosen if request.who == who.id]
        if len(codes) > 1:
            fix = f"Ask the player for the number on theirs, and give it: seat {quoted(who.name)} code=…"
            raise Refusal(f"Several phones are asking for {who.name}: {listed(codes)}. {fix}")

    news = []
    for request in chosen:
        verb = "has moved to" if request.who in chairs.seated else "is with"
        news.append(f"{group[request.who].name}'s seat {verb} phone #{request.code}.")
        chairs.let_in(request)
    return " ".join(news)
