"""Asks the solver whether a repair could move fewer players. Like the solver, import it only on need."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ortools.sat.python import cp_model

from teamgen.balancing import fairness
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.rules.layout import Layout
from teamgen.balancing.rules.solver import RuleModel
from teamgen.balancing.small_numbers import normalised

WORK = 1.5


def with_fewer_moves(
    problem: Problem, layout: Layout, before: Sequence[int | None], best: Assignment
) -> Assignment | None:
    """Line-ups that come as near as `best` to even head counts and a very even gap, but move fewer players."""
    problem = normalised(problem)[0]
    rank = fairness.rank(problem, best)
    rules = RuleModel(problem, layout.units, any_larger=True)
    rules.require_layout(layout)
    rules.model.add(sum(_uneven_heads(rules, problem)) <= rank.heads)
    if fairness.uses_skill(problem):
        _require_gap(rules, problem, fairness.very_even(problem) + rank.beyond_very_even)
    staying = sum(rules.on[player][team] for player, team in enumerate(before) if team is not None)
    rules.model.add(staying > sum(old == new for old, new in zip(before, best, strict=True)))
    rules.model.maximize(staying)
    teams = rules.solve(WORK).teams
    return None if teams is None else tuple(teams[player] for player in range(len(before)))


def _uneven_heads(rules: RuleModel, problem: Problem) -> Iterator[cp_model.IntVar]:
    for group in fairness.head_count_groups(problem):
        for team, (fewest, most) in enumerate(fairness.shares(problem, len(group))):
            heads = rules.model.new_int_var(0, len(group), "")
            rules.model.add(rules.count(group, team) + heads >= fewest)
            rules.model.add(rules.count(group, team) - heads <= most)
            yield heads
    for group in fairness.never_alone_groups(problem):
        for team in rules.teams:
            alone = rules.model.new_bool_var("")
            rules.model.add(rules.count(group, team) != 1).only_enforce_if(~alone)
            yield alone


def _require_gap(rules: RuleModel, problem: Problem, gap: Fraction) -> None:
    """Averages are scaled by a multiple of every size, which makes them whole."""
    ratings = [player.rating for player in problem.players]
    scale = math.lcm(*{size for limits in rules.limits for size in limits})
    width, overall = math.floor(gap * scale), sum(ratings) * scale // len(ratings)
    lowest = rules.model.new_int_var(overall - width, overall, "")
    for team, (fewest, most) in enumerate(rules.limits):
        total = cp_model.LinearExpr.weighted_sum([rules.on[player][team] for player in range(len(ratings))], ratings)
        for size, applies in ((fewest, ~rules.larger[team]), (most, rules.larger[team])):
            rules.model.add_linear_constraint(total * (scale // size) - lowest, 0, width).only_enforce_if(applies)
