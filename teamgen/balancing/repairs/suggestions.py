"""After a hand move: small changes that bring the balance back and leave that move alone."""

from collections.abc import Collection
from fractions import Fraction

import numpy as np

from teamgen.balancing import fairness
from teamgen.balancing.figures import rating_gap
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.repairs.small_changes import HEAD_WEIGHT, SmallChanges
from teamgen.balancing.results import Suggestion
from teamgen.balancing.rules.breaches import breaches
from teamgen.balancing.rules.layout import grouped, layout_of_units, together_groups

MOST_SUGGESTIONS = 3
SHORTLIST = 8
# A moved group can leave its old team several players short, which takes several exchanges to make up.
LONGEST_CHAIN = 4
WORK_A_LOOK = 150_000


def suggest(problem: Problem, assignment: Assignment, *, keep: Collection[int] = ()) -> tuple[Suggestion, ...]:
    """The best first. None moves a player in `keep` or breaks a further rule, and balanced teams get none.

    Most are swaps. Where the hand move left the sizes uneven, a player goes the other way instead.
    """
    adviser = _Adviser(problem, assignment, keep)
    now, broken = adviser.standing(assignment), _broken(problem, assignment)
    if not any(now):
        return ()
    found = {after: adviser.standing(after) for after in adviser.shortlist()}
    better = [after for after in found if found[after] < now and _broken(problem, after) <= broken]
    better.sort(key=lambda after: (found[after], fairness.rank(problem, after)))
    return tuple(
        Suggestion(
            tuple((p, team) for p, team in enumerate(after) if team != assignment[p]), after, rating_gap(problem, after)
        )
        for after in better[:MOST_SUGGESTIONS]
    )


def _broken(problem: Problem, assignment: Assignment) -> set[int]:
    return {breach.rule for breach in breaches(problem, assignment)}


class _Adviser:
    def __init__(self, problem: Problem, assignment: Assignment, keep: Collection[int]) -> None:
        self.start = assignment
        parts = (part for group in together_groups(problem) for part in grouped((assignment[p], p) for p in group))
        layout = layout_of_units(problem, parts, any_larger=True)
        self.exchanges = SmallChanges(problem, layout)
        self.kept = np.zeros(len(layout.units) + layout.team_count, dtype=np.bool_)
        self.kept[[layout.unit_of[player] for player in keep]] = True

    def standing(self, assignment: Assignment) -> tuple[int, int, Fraction]:
        exchanges = self.exchanges
        exchanges.seating.arrange(assignment)
        faults = int(exchanges.size_faults().sum() + exchanges.rule_breakers().sum())
        return faults, int(exchanges.head_faults().sum()), max(exchanges.gap() - exchanges.mark, Fraction(0))

    def shortlist(self) -> list[Assignment]:
        exchanges, found = self.exchanges, []
        exchanges.seating.arrange(self.start)
        for _, unit, column in self._best(SHORTLIST):
            exchanges.make(unit, column)
            for _ in range(LONGEST_CHAIN - 1):
                further = self._best(1) if exchanges.size_faults().any() else []
                if not further or further[0][0] > -HEAD_WEIGHT / 2:
                    break
                exchanges.make(*further[0][1:])
            found.append(exchanges.seating.assignment())
            exchanges.seating.arrange(self.start)
        return found

    def _best(self, count: int) -> list[tuple[float, int, int]]:
        exchanges, window = self.exchanges, self.exchanges.window()
        trouble = exchanges.outside(exchanges.averages(), window)
        trouble += (exchanges.size_faults() * HEAD_WEIGHT + exchanges.head_faults()) * HEAD_WEIGHT
        urgency = np.where(exchanges.rule_breakers(), np.inf, trouble[exchanges.seating.team])
        rows = [unit for unit in np.argsort(-urgency, kind="stable").tolist() if not self.kept[unit]]
        rows = rows[: max(WORK_A_LOOK // exchanges.work_a_row, 40)]
        if not rows:
            return []
        changes = np.where(self.kept, np.inf, exchanges.changes(rows, window))
        found: dict[frozenset[int], tuple[float, int, int]] = {}
        for index in np.argsort(changes, axis=None, kind="stable")[: 2 * count].tolist():
            row, column = divmod(index, changes.shape[1])
            if changes[row, column] < 0:
                found.setdefault(frozenset((rows[row], column)), (float(changes[row, column]), rows[row], column))
        return list(found.values())[:count]
