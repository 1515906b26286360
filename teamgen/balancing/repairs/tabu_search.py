"""The search behind repairs: a tabu walk among the line-ups that move no more than so many players."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from teamgen.balancing import fairness
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.randomness import Randomness
from teamgen.balancing.repairs.small_changes import HEAD_WEIGHT, RULE_WEIGHT, SmallChanges
from teamgen.balancing.rules.layout import Layout
from teamgen.balancing.rules.seats import Floats, Ints

OVER_BUDGET_WEIGHT = 1e10
MOVE_WEIGHT = 0.02
ROWS_A_STEP = 24
# Steps without a new best before the walk starts afresh from near its best.
PATIENCE = 12
PLAYERS_RECOUNTED = 50_000
LONGEST_FRONT = 30
WORK_IN_ALL = 600_000_000


class Standing(NamedTuple):
    faults: int
    heads: int
    beyond_very_even: Fraction
    requests: int
    gap: Fraction

    @property
    def shortfall(self) -> tuple[int, int, Fraction]:
        """The part that is worth moving a player for."""
        return self.faults, self.heads, self.beyond_very_even


class TabuSearch:
    def __init__(self, problem: Problem, layout: Layout, before: Sequence[int | None], randomness: Randomness) -> None:
        self.problem, self.randomness = problem, randomness
        self.exchanges = SmallChanges(problem, layout)
        self.seating = self.exchanges.seating
        # How many players count as moved if a unit is on a team.
        self.cost = np.zeros((len(layout.units), layout.team_count), dtype=np.int32)
        for player, team in enumerate(before):
            if team is not None:
                self.cost[layout.unit_of[player]] += 1
                self.cost[layout.unit_of[player], team] -= 1
        self.is_new = np.array([all(before[player] is None for player in unit) for unit in layout.units])
        # The best line-ups seen for each number of players moved.
        self.found: dict[int, tuple[Standing, Assignment]] = {}
        self.work_left = WORK_IN_ALL
        # A walk ends when it comes this near.
        self.aim = (0, 0, Fraction(0))
        self._asking = any(player.friends or player.not_with or player.wanted_teams for player in problem.players)
        self._seat_everyone()

    def best(self, budget: int | None = None) -> tuple[int, Standing, Assignment]:
        """The best line-ups within the budget; of equals, those that move the fewest. Failing any, the nearest."""
        within = [moved for moved in self.found if budget is None or moved <= budget] or [min(self.found)]
        moved = min(within, key=lambda moved: (self.found[moved][0].shortfall, moved))
        return moved, *self.found[moved]

    def front(self) -> list[Assignment]:
        """The line-ups that come nearer than any with fewer moves, thinned out evenly if there are many."""
        front: list[tuple[Standing, Assignment]] = []
        for moved in sorted(self.found):
            if not front or self.found[moved][0].shortfall < front[-1][0].shortfall:
                front.append(self.found[moved])
        return [assignment for _, assignment in front[:: -(1 + len(front) // LONGEST_FRONT)]]

    def offer(self, assignment: Assignment) -> None:
        self.seating.arrange(assignment)
        self._record()

    def walk(self, start: Assignment, budget: int, steps: int) -> None:
        self.seating.arrange(start)
        barred_until = np.zeros(self.cost.shape, dtype=np.int64)
        shift, stale = 0.5, 0
        for step in range(1, steps + 1):
            if self.work_left <= 0:
                return
            self._step(budget, barred_until, step, shift)
            moved, standing, is_best = self._record()
            stale = 0 if is_best else stale + 1
            if moved <= budget and standing.shortfall <= self.aim:
                return
            if stale >= PATIENCE:
                self._kick(start if self.randomness.below(2) else self.best(budget)[2])
                shift, stale = self.randomness.fraction() * 3 - 1, 0

    def favour_newcomers(self, budget: int | None = None) -> None:
        """Tries each newcomer elsewhere, which moves nobody and may grant a request or narrow the gap."""
        new, teams = np.flatnonzero(self.is_new).tolist(), range(self.problem.team_count)
        columns = [*new, *(self.exchanges.units + team for team in teams)]
        moved = self.best(budget)[0]
        for unit, column in islice(product(new, columns), PLAYERS_RECOUNTED // len(self.problem.players)):
            self.seating.arrange(self.found[moved][1])
            self.exchanges.make(unit, column)
            self._record()

    def _seat_everyone(self) -> None:
        seating = self.seating
        for unit in np.flatnonzero(~self.is_new).tolist():
            seating.place(unit, int(self.cost[unit].argmin()))
        for unit in sorted(np.flatnonzero(self.is_new).tolist(), key=lambda unit: -seating.size[unit]):
            barred = seating.clashes[unit] + ~seating.allowed[unit]
            seating.place(unit, int(np.lexsort((seating.team_size - seating.most, barred))[0]))
        self._record()

    def _costs(self) -> Ints:
        return self.cost[np.arange(len(self.cost)), self.seating.team].astype(np.int64)

    def _record(self) -> tuple[int, Standing, bool]:
        exchanges, moved, gap = self.exchanges, int(self._costs().sum()), self.exchanges.gap()
        faults = int(exchanges.size_faults().sum() + exchanges.rule_breakers().sum())
        standing = Standing(faults, int(exchanges.head_faults().sum()), max(gap - exchanges.mark, Fraction(0)), 0, gap)
        if moved in self.found and self.found[moved][0] <= standing:
            return moved, standing, False
        assignment = self.seating.assignment()
        if self._asking:
            standing = standing._replace(requests=fairness.requests_unmet(self.problem, assignment))
        is_best = moved not in self.found or standing < self.found[moved][0]
        if is_best:
            self.found[moved] = standing, assignment
        return moved, standing, is_best

    def _step(self, budget: int, barred_until: Ints, step: int, shift: float) -> None:
        exchanges, team, window = self.exchanges, self.seating.team, self.exchanges.window(shift)
        rows, units, team_of = self._rows(window), exchanges.units, exchanges.column_teams()
        self.work_left -= (len(rows) + 8) * exchanges.work_a_row
        costs = self._costs()
        more = self.cost[rows][:, team_of] - costs[rows, None]
        more[:, :units] += self.cost[:, team[rows]].T - costs
        over = np.maximum(more + (costs.sum() - budget), 0)
        changes: Floats = exchanges.changes(rows, window) + more * MOVE_WEIGHT + over * OVER_BUDGET_WEIGHT
        barred = barred_until[rows][:, team_of] >= step
        barred[:, :units] |= step <= barred_until[:, team[rows]].T
        changes[barred] = np.inf
        row, column = divmod(int(changes.argmin()), changes.shape[1])
        if changes[row, column] < np.inf:
            for unit in (rows[row], column) if column < units else (rows[row],):
                barred_until[unit, team[unit]] = step + 2 + self.randomness.below(4)
            exchanges.make(rows[row], column)

    def _rows(self, window: float) -> list[int]:
        """Half have moved already or are new, and so change at no cost. The rest are where the trouble is."""
        exchanges, lots = self.exchanges, self._lots()
        trouble = exchanges.outside(exchanges.averages(), window)
        trouble += exchanges.size_faults() * RULE_WEIGHT + exchanges.head_faults() * HEAD_WEIGHT
        urgency = (trouble[self.seating.team] + exchanges.rule_breakers() * RULE_WEIGHT) * lots
        is_free = self.is_new | (self._costs() > 0)
        free = np.argsort(-urgency * is_free, kind="stable")[: ROWS_A_STEP // 2]
        urgency[free[is_free[free]]] = np.inf
        return list(np.argsort(-urgency, kind="stable")[:ROWS_A_STEP].tolist())

    def _lots(self) -> Floats:
        raw = np.random.PCG64(self.randomness.below(2**52)).random_raw(len(self.cost))
        lots: Floats = ((raw >> np.uint64(44)).astype(np.float64) + 1) / 2**20
        return lots * lots

    def _kick(self, assignment: Assignment) -> None:
        """Sends a moved unit or two back where they were, and a newcomer anywhere."""
        self.seating.arrange(assignment)
        for unit in self.randomness.shuffled(np.flatnonzero(self._costs()).tolist())[: 1 + self.randomness.below(3)]:
            self.seating.move(unit, int(self.cost[unit].argmin()))
        for unit in self.randomness.shuffled(np.flatnonzero(self.is_new).tolist())[: 1 + self.randomness.below(2)]:
            self.seating.move(unit, self.randomness.below(self.problem.team_count))
