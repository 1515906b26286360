"""What the methods that can be followed by hand have in common: an order of picks, and a way out of dead ends."""

from collections.abc import Callable

import numpy as np

from teamgen.balancing.fairness import uses_skill
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.randomness import Randomness
from teamgen.balancing.rules.layout import Layout
from teamgen.balancing.rules.quick_fit import seat
from teamgen.balancing.rules.seats import NOWHERE, Seating


class Picks:
    def __init__(self, problem: Problem, layout: Layout, valid: Assignment, randomness: Randomness) -> None:
        self.problem = problem
        self.randomness = randomness
        counted = uses_skill(problem)
        self.ratings = [player.rating if counted else 0 for player in problem.players]
        self.seating = Seating(layout, self.ratings)
        self.recovered = False
        self._valid = valid

    def is_locked(self, unit: int) -> bool:
        return len(self.seating.layout.allowed[unit]) == 1

    def strengths(self) -> list[int]:
        """Each unit's total, on a scale lifted clear of negative ratings so that a teammate never subtracts."""
        floor = min(*self.ratings, 0)
        return [sum(self.ratings[player] - floor for player in unit) for unit in self.seating.layout.units]

    def in_order(self, key: Callable[[int], tuple[float, ...]]) -> list[int]:
        """The units by this key. The seed settles ties."""
        return sorted(self.randomness.shuffled(range(len(self.seating.team))), key=key)

    def recover(self) -> None:
        """Finds places for the units that no team could take, moving as few others as it readily can."""
        left_over = np.flatnonzero(self.seating.team == NOWHERE).tolist()
        self.recovered = bool(left_over)
        if left_over and not seat(self.seating, left_over, self.randomness):
            self.seating.arrange(self._valid)
