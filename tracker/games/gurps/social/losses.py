"""What a failure costs in composure and influence."""

WORST_LOSS = 2


def composure_lost(margin: int) -> int:
    return min(max(-margin, 0), WORST_LOSS)


def rattled(margin: int) -> tuple[int, int]:
    """The composure that a Composure attack costs the actor, and the target."""
    return (composure_lost(margin), composure_lost(-margin)) if margin else (1, 1)


def influence_lost(composure: int, larger_loss: int) -> int:
    if composure <= 0:
        return 0
    return 2 if composure >= larger_loss else 1
