"""Every control, in the order that help lists them."""

from tracker.commands.controls import asking, saves, share, timeline, transfer

CONTROLS = (
    asking.ShowOdds,
    asking.ShowHelp,
    *timeline.CONTROLS,
    *transfer.CONTROLS,
    *saves.CONTROLS,
    share.Share,
    share.SeatPlayer,
)
