"""A game as the learning sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import fmean, median

# A rout, or a slip of the finger, counts as no more than so many usual margins.
WIDEST_MARGIN = 4


class Outcome(IntEnum):
    """For the first side."""

    LOST = -1
    TIED = 0
    WON = 1

    @classmethod
    def of_score(cls, first: int, second: int) -> "Outcome":
        return cls((first > second) - (first < second))


@dataclass(frozen=True, slots=True)
class Played:
    first: tuple[int, ...]
    second: tuple[int, ...]
    outcome: Outcome
    # The first side's score minus the second's. None if only the winner is known.
    margin: int | None = None


def margins_of(games: Sequence[Played]) -> list[float]:
    """Give each game a margin. A win without a score counts as an average win."""
    wins = [abs(game.margin) for game in games if game.margin] or [1]
    widest = WIDEST_MARGIN * median(wins)
    average = fmean(min(win, widest) for win in wins)
    return [game.outcome * (average if game.margin is None else min(abs(game.margin), widest)) for game in games]
