"""The goal of "Another split": line-ups that differ from the earlier ones."""

from collections.abc import Sequence

import numpy as np

from teamgen.balancing.goal_kinds import Array
from teamgen.balancing.methods.fairest.goals.goal import ONE, Goal, Strain
from teamgen.balancing.methods.fairest.noise import Noise
from teamgen.balancing.methods.fairest.traits import Lineups, Traits
from teamgen.balancing.problem import Assignment


class Novelty(Goal):
    """Scores 1 for a split whose teams are all those of one earlier split. A team is known by a 64-bit checksum."""

    claim = 1

    def __init__(self, traits: Traits, earlier: Sequence[Assignment]) -> None:
        marks = Noise(0).raw(traits.player_count)
        self._checksum = traits.sum(marks[None])
        self._team_count = traits.team_count
        checksums = np.zeros((len(earlier), 1 + max(map(max, earlier))), np.int64)
        for row, assignment in zip(checksums, earlier, strict=True):
            np.add.at(row, list(assignment), marks)
        self._known = np.unique(checksums)
        # Which of the earlier splits has each known team. The last column stands for a new team.
        self._held_by = np.array([[*np.isin(self._known, row), False] for row in checksums], dtype=np.int64)

    def figures(self, lineups: Lineups) -> Array:
        checksums = lineups(self._checksum)[0]
        places = np.searchsorted(self._known, checksums)
        return self._held_by[:, np.where(self._known.take(places, mode="clip") == checksums, places, -1)]

    def score(self, figures: Array) -> Array:
        scores: Array = figures.max(axis=0) // self._team_count
        return scores

    def strain(self, figures: Array, best: int, *, pressing: bool) -> Strain:
        """Only a replica that sits in an earlier split is pushed, towards any new team."""
        stuck = self.score(figures.sum(axis=2))[:, None] * ONE * 64
        return lambda lineups: np.isin(lineups(self._checksum)[0], self._known) * stuck if stuck.any() else stuck
