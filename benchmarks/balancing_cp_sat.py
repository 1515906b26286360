"""A plain CP-SAT model of the order of goals, as a yardstick: one yes or no for each player and team."""

import math
from collections.abc import Iterable

from ortools.sat.python import cp_model

from teamgen.balancing import fairness
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.rules.layout import Group, lay_out


class PlainModel:
    """Covers head counts, the gap, levels and friends."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.layout, self.model = problem, lay_out(problem), cp_model.CpModel()
        self.teams = range(problem.team_count)
        by_unit = [[self.model.new_bool_var("") for _ in self.teams] for _ in self.layout.units]
        self.on = [by_unit[unit] for unit in self.layout.unit_of]
        for choices, allowed in zip(by_unit, self.layout.allowed, strict=True):
            self.model.add_exactly_one(choices)
            self.model.add_exactly_one(choices[team] for team in allowed)
        for units in self.layout.apart:
            for team in self.teams:
                self.model.add_at_most_one(by_unit[unit][team] for unit in units)
        gap, beyond_very_even = self._gap()
        heads, levels = fairness.head_count_groups(problem), fairness.level_groups(problem)
        self.goals = [self._unevenness(heads), beyond_very_even, self._unevenness(levels), self._friendless(), gap]

    def solve(self, seconds: float) -> tuple[Assignment | None, bool]:
        """Minimises each goal in turn and then holds it. A goal may use half of the time left, and the last all."""
        solver, found, proven = cp_model.CpSolver(), None, True
        solver.parameters.num_workers = 2
        goals = [goal for goal in self.goals if not isinstance(goal, int)]
        for goal in goals:
            solver.parameters.max_time_in_seconds = seconds if goal is goals[-1] else seconds / 2
            self.model.minimize(goal)
            status = solver.solve(self.model)
            seconds = max(seconds - solver.wall_time, 0.01)
            if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                return found, False
            proven &= status == cp_model.OPTIMAL
            found = tuple([solver.value(choice) for choice in choices].index(1) for choices in self.on)
            self.model.add(goal <= solver.value(goal))
            self.model.clear_hints()
            for index, value in enumerate(solver.response_proto.solution):
                self.model.add_hint(self.model.get_int_var_from_proto_index(index), value)
        return found, proven

    def _count(self, players: Iterable[int], team: int) -> cp_model.LinearExpr:
        return cp_model.LinearExpr.sum([self.on[player][team] for player in players])

    def _gap(self) -> tuple[cp_model.LinearExprT, cp_model.LinearExprT]:
        model, ratings = self.model, [player.rating for player in self.problem.players]
        scale = math.lcm(*(size for limits in self.layout.sizes for size in limits))
        top = max(ratings) * scale
        lowest, highest, beyond = (model.new_int_var(0, top, "") for _ in range(3))
        for team, limits in enumerate(self.layout.sizes):
            total = cp_model.LinearExpr.weighted_sum([choices[team] for choices in self.on], ratings)
            has_size = {size: model.new_bool_var("") for size in set(limits)}
            model.add_exactly_one(has_size.values())
            model.add(self._count(range(len(ratings)), team) == sum(size * has for size, has in has_size.items()))
            for size, has in has_size.items():
                model.add(total * (scale // size) >= lowest).only_enforce_if(has)
                model.add(total * (scale // size) <= highest).only_enforce_if(has)
        model.add(beyond >= highest - lowest - math.floor(fairness.very_even(self.problem) * scale))
        return highest - lowest, beyond

    def _unevenness(self, groups: Iterable[Group]) -> cp_model.LinearExprT:
        heads = []
        for group in groups:
            for team, (low, high) in enumerate(fairness.shares(self.problem, len(group))):
                heads.append(outside := self.model.new_int_var(0, len(group), ""))
                self.model.add(outside >= self._count(group, team) - high)
                self.model.add(outside >= low - self._count(group, team))
        return sum(heads)

    def _friendless(self) -> cp_model.LinearExprT:
        alone = []
        for choices, player in zip(self.on, self.problem.players, strict=True):
            if player.friends:
                alone.append(self.model.new_bool_var(""))
                for team in self.teams:
                    self.model.add_bool_or(alone[-1], ~choices[team], *(self.on[f][team] for f in player.friends))
        return sum(alone)
