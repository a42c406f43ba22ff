"""The attack key's functions."""

from tracker.ui.attacking import attack, can_attack, describe_attack

__all__ = ["attack", "can_attack", "describe_attack"]
