"""What every small change to existing teams would do, worked out at once. Repairs and suggestions steer by it."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from teamgen.balancing import fairness
from teamgen.balancing.problem import Problem
from teamgen.balancing.rules.layout import Group, Layout
from teamgen.balancing.rules.seats import Flags, Floats, Ints, Seating

# Steering weights that keep the order of goals: rules and sizes, then head counts, then the gap.
RULE_WEIGHT = 1e7
HEAD_WEIGHT = 1e4
# Only the largest groups steer. Results are judged by all of them.
MOST_GROUPS = 40


class _Count:
    """A group of players, and how far each team is from the number of them that it should have."""

    def __init__(self, layout: Layout, group: Group, limits: Sequence[tuple[int, int]] | None) -> None:
        columns = len(layout.units) + layout.team_count
        self.held = np.bincount([layout.unit_of[player] for player in group], minlength=columns).astype(np.int64)
        # Without limits, any number but one will do.
        self.limits = None if limits is None else np.array(limits, dtype=np.int64).T

    def faults(self, counts: Ints, teams: Ints) -> Ints:
        if self.limits is None:
            return np.where(counts == 1, 1, 0)
        beyond: Ints = np.maximum(self.limits[0][teams] - counts, counts - self.limits[1][teams])
        return beyond * (beyond > 0)

    def counts(self, team_of: Ints) -> Ints:
        return np.bincount(team_of, self.held).astype(np.int64)

    def team_faults(self, team_of: Ints) -> Ints:
        counts = self.counts(team_of)
        return self.faults(counts, np.arange(len(counts)))

    def changes(self, team_of: Ints, rows: Ints) -> Ints:
        counts, now, here = self.counts(team_of), self.team_faults(team_of), team_of[rows, None]
        gained = self.held - self.held[rows, None]
        after = self.faults(counts[here] + gained, here) + self.faults(counts[team_of] - gained, team_of)
        return after - now[here] - now[team_of]


class SmallChanges:
    """A row is a unit. A column is a unit to swap it with or, after those, a team to which it simply moves."""

    def __init__(self, problem: Problem, layout: Layout) -> None:
        ratings = [player.rating if fairness.uses_skill(problem) else 0 for player in problem.players]
        self.seating = Seating(layout, ratings)
        self.units = len(layout.units)
        self.mark = fairness.very_even(problem)
        self._overall = sum(ratings) / len(ratings)
        self._teams = np.arange(layout.team_count)
        self._totals = np.concatenate([self.seating.total, np.zeros_like(self._teams)])
        self._sizes = _Count(layout, tuple(range(len(ratings))), layout.sizes)
        groups = sorted((g for g in fairness.head_count_groups(problem) if len(g) > 1), key=len, reverse=True)
        self._heads = [_Count(layout, group, fairness.shares(problem, len(group))) for group in groups[:MOST_GROUPS]]
        self._heads += [_Count(layout, group, None) for group in fairness.never_alone_groups(problem)[:MOST_GROUPS]]

    @property
    def work_a_row(self) -> int:
        return len(self._totals) * (len(self._heads) + 4)

    def column_teams(self) -> Ints:
        return np.concatenate([self.seating.team, self._teams])

    def make(self, unit: int, column: int) -> None:
        if column < self.units:
            self.seating.swap(unit, column)
        else:
            self.seating.move(unit, column - self.units)

    def rule_breakers(self) -> Flags:
        seating, units = self.seating, np.arange(self.units)
        found: Flags = ~seating.allowed[units, seating.team] | (seating.clashes[units, seating.team] > 0)
        return found

    def size_faults(self) -> Ints:
        return self._sizes.team_faults(self.column_teams())

    def head_faults(self) -> Ints:
        team_of = self.column_teams()
        return sum((count.team_faults(team_of) for count in self._heads), np.zeros_like(self._teams))

    def averages(self) -> Floats:
        sizes = self.seating.team_size
        return np.where(sizes > 0, self.seating.team_total / np.maximum(sizes, 1), self._overall)

    def gap(self) -> Fraction:
        averages, totals, sizes = self.averages(), self.seating.team_total, self.seating.team_size
        high, low = (Fraction(int(totals[t]), int(sizes[t]) or 1) for t in (averages.argmax(), averages.argmin()))
        return high - low

    def window(self, shift: float = 0.5) -> float:
        """The lower end of the very even band of averages that is nearest to where the teams are."""
        averages, width = self.averages(), float(self.mark)
        below, above = np.sort(np.concatenate([averages, averages - width]))[len(averages) - 1 : len(averages) + 1]
        return min(max(float(below + (above - below) * shift), self._overall - width), self._overall)

    def outside(self, averages: Floats, window: float) -> Floats:
        width = float(self.mark)
        distance = np.maximum(np.maximum(window - averages, averages - window - width), 0) / (width or 1)
        # The last term still tells apart two splits that are both very even.
        off_centre = (averages - self._overall) / (width or 1)
        return distance * (1 + distance) + off_centre * off_centre / 1000

    def changes(self, units: Sequence[int], window: float) -> Floats:
        """Below zero is a change for the better. One that stays within a team is infinite."""
        rows, team_of = np.array(units, dtype=np.int64), self.column_teams()
        changes = self._gap_changes(rows, team_of, window)
        changes += (self._sizes.changes(team_of, rows) + self._rule_changes(units)) * RULE_WEIGHT
        for count in self._heads:
            changes += count.changes(team_of, rows) * HEAD_WEIGHT
        return np.where(team_of[rows, None] == team_of, np.inf, changes)

    def _gap_changes(self, rows: Ints, team_of: Ints, window: float) -> Floats:
        totals, sizes, here = self.seating.team_total, self.seating.team_size, team_of[rows, None]
        gained, grown = self._totals - self._totals[rows, None], self._sizes.held - self._sizes.held[rows, None]
        now = self.outside(self.averages(), window)
        ours = self.outside((totals[here] + gained) / np.maximum(sizes[here] + grown, 1), window)
        theirs = self.outside((totals[team_of] - gained) / np.maximum(sizes[team_of] - grown, 1), window)
        return ours + theirs - now[here] - now[team_of]

    def _rule_changes(self, units: Sequence[int]) -> Ints:
        seating, rows, every = self.seating, np.array(units, dtype=np.int64), np.arange(self.units)
        here = seating.team[rows]
        now = seating.clashes[every, seating.team] + ~seating.allowed[every, seating.team]
        leaving = seating.clashes[rows] + ~seating.allowed[rows] - now[rows, None]
        changes = leaving[:, self.column_teams()].astype(np.int64)
        coming = (seating.clashes[:, here] + ~seating.allowed[:, here]).T - now
        changes[:, : self.units] += coming - 2 * seating.shared_codes(units)
        return changes
