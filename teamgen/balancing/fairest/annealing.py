"""Simulated annealing of several replicas at once. In one step every team trades with one other."""

from collections.abc import Sequence

import numpy as np

from teamgen.balancing.fairest.best import Best
from teamgen.balancing.fairest.effort import Effort
from teamgen.balancing.fairest.exchanges import MOST_SLOTS, Pairs, Teams
from teamgen.balancing.fairest.goals.goal import Strain
from teamgen.balancing.fairest.noise import Noise
from teamgen.balancing.fairest.proposals import MATCHES, SUBSETS, SWAPS, Proposer
from teamgen.balancing.fairest.traits import Array
from teamgen.balancing.layout import Group

# The weight of the goal in focus. Those of the earlier goals adapt within these limits.
FOCUS = 256
LIGHTEST, HEAVIEST, RIGID = 16, 1 << 20, 1 << 44
RISE, FALL = 8, 16
FIRST_COOLING = 40
STEP_WORK = 400_000
BATCH_WORK = 300_000
LARGEST_BATCH = 8_000_000
TIE_BREAK_STEPS = 20


class Annealing:
    def __init__(self, best: Best, groups: Sequence[Group], noise: Noise) -> None:
        self._best, self._noise, self._traits = best, noise, best.traits
        self._proposer = Proposer(best.traits, groups, noise)
        traits = best.traits
        rows = sum(len(stack) for stack in traits.of_units.values())
        width = min(-(-traits.nobody // traits.team_count) + 1, MOST_SLOTS)
        subsets = min(1 << width, SUBSETS)
        self._subsets = subsets
        pair_work = (min((width + 1) ** 2, SWAPS) + min(subsets, MATCHES)) * (40 + 12 * rows) + subsets * 50
        self._pairs = max(min(traits.team_count // 2, LARGEST_BATCH // pair_work), 1)
        self._replica_work = self._pairs * pair_work + traits.nobody * (20 + 3 * rows)

    def pursue_all(self, effort: Effort, keep: int = 0) -> None:
        """Takes the goals in order. What one leaves of its share of the effort goes to the later ones."""
        best = self._best
        for place, goal in enumerate(best.goals):
            if best.is_open(place):
                later = sum(other.claim for at, other in enumerate(best.goals) if at > place and best.is_open(at))
                self._pursue(place, effort, max(effort.left - keep, 0) * goal.claim // (goal.claim + later))

    def _pursue(self, place: int, effort: Effort, share: int) -> None:
        """Cools again and again, each time more slowly, since most goals are met in the first few steps."""
        best, goal = self._best, self._best.goals[place]
        replicas = 1 if goal.judges_halves else max(BATCH_WORK // self._replica_work, 1)
        work = STEP_WORK + replicas * self._replica_work
        left = min(share // work, TIE_BREAK_STEPS) if goal.breaks_ties else share // work
        self._placements = np.tile(best.placement, (replicas, 1))
        self._weights = np.full((place + 1, replicas, 1), 2 * FOCUS)
        self._weights[place] = FOCUS
        length = FIRST_COOLING
        while left:
            length = left if left < 3 * length else length
            hot, cold = goal.heat
            for step in range(length):
                if not best.is_open(place):
                    return
                self._step(place, hot * cold * length // (cold * length + (hot - cold) * step))
                effort.spend(work)
            left, length = left - length, length * 3

    def _step(self, place: int, heat: int) -> None:
        teams = Teams(self._traits, self._placements, self._noise.bits(16, *self._placements.shape))
        strains = self._review(teams, place)
        pairs = Pairs(teams, self._pair_up(teams))
        masks = self._proposer.propose(pairs, self._best.goals[place], heat)
        after = pairs.after(masks)
        energy = np.zeros((len(masks), masks[0].size), np.int64)
        for goal, strain, weights in zip(self._best.goals, strains, self._weights, strict=False):
            energy += np.minimum(strain(after), 1) * RIGID * 64 if goal.rigid else strain(after) * weights
        energy = energy.reshape(masks.shape)
        energy = energy[:, 0] + energy[:, 1]
        choice = (energy - self._noise.gumbel(*energy.shape) * heat).argmin(axis=2)
        units, targets = pairs.moves(np.take_along_axis(masks, choice[:, None, :, None], axis=3))
        real = units < self._traits.nobody
        replica, team = np.divmod(targets[real], self._traits.team_count)
        self._placements[replica, units[real]] = team

    def _review(self, teams: Teams, place: int) -> list[Strain]:
        """Keeps the best replica, and weighs each earlier goal more where a replica has fallen behind in it."""
        best = self._best
        goals = best.goals[: place + 1]
        figures = [goal.figures(teams.lineups) for goal in goals]
        scores = [goal.score(goal.across.reduce(rows, axis=2)) for goal, rows in zip(goals, figures, strict=True)]
        ranks = list(zip(*(row.tolist() for row in scores), strict=True))
        if (leading := min(ranks)) < best.scores[: place + 1]:
            best.offer(self._placements[ranks.index(leading)])
        behind = np.array([row > score for row, score in zip(scores, best.scores, strict=False)])[:place, :, None]
        weights = self._weights[:place]
        weights += np.where(behind, weights // RISE + 1, -(weights // FALL))
        np.minimum(weights, HEAVIEST, out=weights)
        return [goal.strain(figures[at], best.scores[at], pressing=at == place) for at, goal in enumerate(goals)]

    def _pair_up(self, teams: Teams) -> Array:
        """Teams by replica, side and pair."""
        replicas, count = teams.shape
        order = np.sort(self._noise.bits(30, replicas, count) << 16 | np.arange(replicas * count).reshape(teams.shape))
        return (order[:, : 2 * self._pairs] & 0xFFFF).reshape(replicas, 2, self._pairs)
