"""Asks the solver whether a repair could move fewer players. Like the solver, import it only on need."""

import math
from collections.abc import Sequence

from ortools.sat.python import cp_model

from teamgen.balancing import fairness
from teamgen.balancing.layout import Layout
from teamgen.balancing.normalising import normalised
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.solver import RuleModel

WORK = 1.5


def with_fewer_moves(problem: Problem, layout: Layout, before: Sequence[int | None], moved: int) -> Assignment | None:
    """Line-ups with even head counts and a very even gap that move fewer than so many, if any are found."""
    rules = RuleModel(problem, layout.units, any_larger=True)
    rules.require_layout(layout)
    _require_even_heads(rules, problem)
    if fairness.uses_skill(problem):
        _require_very_even(rules, normalised(problem)[0])
    staying = [rules.on[player][team] for player, team in enumerate(before) if team is not None]
    rules.model.add(sum(staying) > len(staying) - moved)
    rules.model.maximize(sum(staying))
    teams = rules.solve(WORK).teams
    return None if teams is None else tuple(teams[player] for player in range(len(before)))


def _require_even_heads(rules: RuleModel, problem: Problem) -> None:
    for group in fairness.head_count_groups(problem):
        for team, (fewest, most) in enumerate(fairness.shares(problem, len(group))):
            rules.model.add_linear_constraint(rules.count(group, team), fewest, most)
    for group in fairness.never_alone_groups(problem):
        for team in rules.teams:
            rules.model.add(rules.count(group, team) != 1)


def _require_very_even(rules: RuleModel, problem: Problem) -> None:
    """Averages are scaled by a multiple of every size, which makes them whole."""
    ratings = [player.rating for player in problem.players]
    scale = math.lcm(*{size for limits in rules.limits for size in limits})
    width, overall = math.floor(fairness.very_even(problem) * scale), sum(ratings) * scale // len(ratings)
    lowest = rules.model.new_int_var(overall - width, overall, "")
    for team, (fewest, most) in enumerate(rules.limits):
        total = cp_model.LinearExpr.weighted_sum([rules.on[player][team] for player in range(len(ratings))], ratings)
        for size, applies in ((fewest, ~rules.larger[team]), (most, rules.larger[team])):
            rules.model.add_linear_constraint(total * (scale // size) - lowest, 0, width).only_enforce_if(applies)
