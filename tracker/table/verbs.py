"""The verbs that span the games, in the order that help lists them."""

from tracker.core.command import Command
from tracker.table import cast, health, order, scores, settings, sheet, story

RULES = {
    "Turns": (
        "The marker finds the highest character still owed a turn this round, so changing the list skips "
        "and repeats nobody. Joining above the marker means starting next round. A held turn can be used at "
        "any time before their next one starts."
    ),
    "Scores": (
        "Scores run from high to low, with failed rolls at the bottom. Skill breaks a tie, then the stat, "
        "then a GURPS character's DX, then the order of joining."
    ),
    "Effects": (
        "A timed effect counts down as its anchor's turn starts, or ends if you ask. The anchor is whoever "
        "had the marker when it was set. If they leave or are out, it still counts down at their place."
    ),
}

COMMANDS: tuple[type[Command], ...] = (
    *(cast.Add, sheet.Set, sheet.SetSkill, cast.Rename, cast.Remove, cast.Hide, cast.Reveal),
    *(cast.Out, cast.In, cast.Bench),
    *(scores.Rollcall, scores.Init, scores.Wit, order.Next, order.Wait, order.Act, order.Order, order.Leave),
    *(health.Hurt, health.Heal, health.SetEffect, health.Clear),
    *(settings.RollDice, sheet.Get, settings.Rule, story.End, story.Note, story.Unnote, story.MoveNote),
    *(story.Announce, story.Scene, story.Title),
)
