"""Asks the solver whether a repair could move fewer players. Like the solver, import it only on need."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from ortools.sat.python import cp_model

from teamgen.balancing import fairness
from teamgen.balancing.goal_kinds import Count, CountGoal, GapGoal, GoalKind, Share, Strength
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.rules.layout import Layout
from teamgen.balancing.rules.solver import RuleModel
from teamgen.balancing.small_numbers import normalised

WORK = 1.5


def with_fewer_moves(
    problem: Problem, layout: Layout, before: Sequence[int | None], best: Assignment
) -> Assignment | None:
    """Line-ups that come as near as `best` in the essential goals, but move fewer players."""
    problem = normalised(problem)[0]
    rules = RuleModel(problem, layout.units, any_larger=True)
    rules.require_layout(layout)
    for name, goal in fairness.goals_of(problem).items():
        if name in fairness.ESSENTIAL:
            _hold(rules, goal, best)
    staying = sum(rules.on[player][team] for player, team in enumerate(before) if team is not None)
    rules.model.add(staying > sum(old == new for old, new in zip(before, best, strict=True)))
    rules.model.maximize(staying)
    teams = rules.solve(WORK).teams
    return None if teams is None else tuple(teams[player] for player in range(len(before)))


def _hold(rules: RuleModel, goal: GoalKind, best: Assignment) -> None:
    match goal:
        case CountGoal():
            costs = [_cost(rules, count, team) for count in goal.counts for team in rules.teams]
            rules.model.add(sum(costs) <= goal.shortfall(best))
        case GapGoal():
            _require_gap(rules, goal.strength, goal.enough + goal.shortfall(best))
        case _:
            raise NotImplementedError(f"The solver cannot hold a {type(goal).__name__}, so it cannot be essential.")


def _cost(rules: RuleModel, count: Count, team: int) -> cp_model.IntVar:
    model, held = rules.model, rules.count(count.members, team)
    table = count.cost(np.arange(len(count.members) + 1), team).tolist()
    cost = model.new_int_var(0, max(table), "")
    if isinstance(count, Share):
        # As inequalities, which the solver bounds far better than a table.
        fewest, most = count.limits[team]
        model.add(held + cost >= fewest)
        model.add(held - cost <= most)
    else:
        index = model.new_int_var(0, len(count.members), "")
        model.add(index == held)
        model.add_element(index, table, cost)
    return cost


def _require_gap(rules: RuleModel, strength: Strength, gap: Fraction) -> None:
    """Strengths are scaled by a multiple of every weight, which makes them whole."""
    ratings = strength.ratings
    scale = math.lcm(*{strength.weight(size) for limits in rules.limits for size in limits})
    width, overall = math.floor(gap * scale), math.floor(strength.overall(len(rules.teams)) * scale)
    lowest = rules.model.new_int_var(overall - width, overall, "")
    for team, (fewest, most) in enumerate(rules.limits):
        total = cp_model.LinearExpr.weighted_sum([rules.on[player][team] for player in range(len(ratings))], ratings)
        for size, applies in ((fewest, ~rules.larger[team]), (most, rules.larger[team])):
            scaled = total * (scale // strength.weight(size))
            rules.model.add_linear_constraint(scaled - lowest, 0, width).only_enforce_if(applies)
