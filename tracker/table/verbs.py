"""The verbs that span the games, in the order that help lists them."""

from tracker.core.command import Command
from tracker.table import cast, health, order, scores, settings, sheet, story

COMMANDS: tuple[type[Command], ...] = (
    *(cast.Add, sheet.Set, sheet.SetSkill, cast.Rename, cast.Remove, cast.Hide, cast.Reveal),
    *(cast.Out, cast.In, cast.Bench),
    *(scores.Rollcall, scores.Init, scores.Wit, order.Next, order.Wait, order.Act, order.Order, order.Leave),
    *(health.Hurt, health.Heal, health.SetEffect, health.Clear),
    *(settings.RollDice, sheet.Get, settings.Rule, story.End, story.Note, story.Unnote, story.Announce),
    *(story.Scene, story.Title),
)
