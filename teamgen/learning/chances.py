"""How two sides' ratings bear on their game."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

# Larger teams have substitutes, so a smaller one is not short on the pitch.
LARGEST_SIDE = 11


@dataclass(frozen=True)
class Odds:
    """All in rating points."""

    # How far a game typically strays from what the sides' strengths say.
    luck: float
    # What having one player more is worth.
    extra_player: float
    # How far a rating typically lies from the player's true strength.
    doubt: float


def shares(first: int, second: int) -> tuple[float, float]:
    """Give what one player counts for on sides of these sizes: the sides' averages meet, times their mean size."""
    size = (first + second) / 2
    return size / first, size / second


def extra_players(first: int, second: int) -> int:
    return min(first, LARGEST_SIDE) - min(second, LARGEST_SIDE)


def chance_of_winning(own: Sequence[float], others: Sequence[float], odds: Odds) -> float:
    """Higher is stronger here. A tie counts as half a win."""
    players = len(own) + len(others)
    lead = (fmean(own) - fmean(others)) * players / 2 + odds.extra_player * extra_players(len(own), len(others))
    return NormalDist().cdf(lead / sqrt(odds.luck**2 + players * odds.doubt**2))
