"""Asks the solver whether a repair could move fewer players. Like the solver, import it only on need."""

from collections.abc import Sequence

from teamgen.balancing import fairness
from teamgen.balancing.methods.goal_model import GoalModel
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.rules.layout import Layout
from teamgen.balancing.small_numbers import normalised

WORK = 1.5


def with_fewer_moves(
    problem: Problem, layout: Layout, before: Sequence[int | None], best: Assignment
) -> Assignment | None:
    """Line-ups that come as near as `best` in the essential goals, but move fewer players."""
    problem = normalised(problem)[0]
    rules = GoalModel(problem, layout)
    for name, goal in fairness.goals_of(problem).items():
        if name in fairness.ESSENTIAL:
            rules.hold(goal, best)
    staying = sum(rules.on[player][team] for player, team in enumerate(before) if team is not None)
    rules.model.add(staying > sum(old == new for old, new in zip(before, best, strict=True)))
    rules.model.maximize(staying)
    answer = rules.solve(WORK)
    return None if answer.teams is None else answer.assignment
