"""Every control, in the order that help lists them."""

from tracker.commands.controls import asking, exporting, importing, library, saves, share, timeline

CONTROLS = (
    asking.ShowOdds,
    asking.ShowHelp,
    *timeline.CONTROLS,
    exporting.Recap,
    importing.Import,
    library.Store,
    library.Forget,
    library.ListLibrary,
    exporting.Export,
    *saves.CONTROLS,
    share.Share,
    share.SeatPlayer,
)
