"""What the annealing and the complete search ask of a goal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from teamgen.balancing.goal_kinds import Array
from teamgen.balancing.methods.fairest.traits import Lineups

# The strain of one head out of place. Strains are whole numbers, so this is also their precision.
ONE = 1 << 12

Strain = Callable[[Lineups], Array]


class Goal(ABC):
    """Scores a split from figures of its single teams. Lower is fairer, and a further team never lowers a score."""

    # Its name in `Rank`. The rules have none.
    name = ""
    # No split that is best in the earlier goals scores less.
    floor = 0
    # Whether a repair has to restore it.
    is_essential = False
    # Whether it only counts heads.
    counts_heads = False
    # Whether nearly every exchange changes its score, so that holding it hinders the later goals.
    is_rugged = False
    # Whether it pays to search a few teams at a time completely.
    regroups = False
    # Whether the score is free of rounding, as a complete search needs it to be.
    exact = True
    # How the teams' figures combine into the split's.
    across: np.ufunc = np.add
    # This goal's claim on the effort, against those of the later goals that are still open.
    claim = 10
    # While this goal is held, its weight falls by one part in so many at each step.
    firmness = 48
    # Whether exchanges should mostly keep the teams' head counts as they are.
    keeps_counts = True
    # The noise at the start and at the end of a cooling.
    heat = (ONE // 2, ONE // 5)
    # How many times as long each cooling is as the one before.
    slowing = 2
    # Whether the annealing keeps this goal at every step, where it may otherwise leave it for a while.
    rigid = False
    # Whether it is only the last tie-break, which a proof leaves aside.
    breaks_ties = False
    # Whether good exchanges are found from what each half does alone, and not from matching ratings.
    judges_halves = False
    # Rows that give each free unit one that it would like to move with, or else itself.
    ties: Array | None = None
    # For each request that depends on a teammate: the column of who asked, and those of the players asked for.
    bonds: Sequence[tuple[int, Sequence[int]]] = ()
    # The rows of traits that this goal and the earlier ones need.
    heights: dict[np.ufunc, int]

    @abstractmethod
    def figures(self, lineups: Lineups) -> Array:
        """One or more rows, with a number for each line-up."""

    def score(self, figures: Array) -> Array:
        """The scores of splits, given their teams' combined figures."""
        scores: Array = figures[0]
        return scores

    def score_of(self, teams: Lineups) -> int:
        """The score of the one split that has these teams."""
        return int(self.score(self.across.reduce(self.figures(teams), axis=1, keepdims=True))[0])

    def rarity(self, teams: Lineups) -> Array | None:
        """For a goal that counts heads: how unusual each team's counts are, from 1 up to the number of teams."""
        return None

    def largest_gap(self, score: int) -> Fraction | None:
        """A gap that no split with this score exceeds, if there is one."""
        return None

    def strain(self, figures: Array, best: int, *, pressing: bool) -> Strain:
        """What the annealing lowers, team by team, in order to hold the best score or, if pressing, to beat it.

        `figures` are those of the present teams, by row, replica and team.
        """
        return lambda lineups: self.figures(lineups)[0] * ONE
