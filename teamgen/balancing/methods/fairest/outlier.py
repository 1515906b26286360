"""A wide gap is mostly one team that the rules force far from the rest. With it set aside, the rest is a small draw."""

from dataclasses import replace
from fractions import Fraction

from teamgen.balancing import fairness
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.rules.layout import Layout


def with_outlier_fixed(problem: Problem, layout: Layout, assignment: Assignment) -> Layout | None:
    """The layout in which the team farthest from the rest is one unit that fills it. None if the gap is very even."""
    if not fairness.rank(problem, assignment).beyond_very_even:
        return None
    strengths = fairness.strength_of(problem).of_teams(assignment)
    middle = Fraction(sum(strengths.values()), len(strengths))
    outlier = max(sorted(strengths), key=lambda team: abs(strengths[team] - middle))
    members = tuple(player for player, team in enumerate(assignment) if team == outlier)
    others = [unit for unit, team in enumerate(layout.unit_teams(assignment)) if team != outlier]
    places = {unit: place for place, unit in enumerate(others)}
    return replace(
        layout,
        units=(*(layout.units[unit] for unit in others), members),
        allowed=(*(layout.allowed[unit] for unit in others), frozenset({outlier})),
        apart=tuple(tuple(places.get(unit, len(others)) for unit in units) for units in layout.apart),
        sizes=tuple((len(members),) * 2 if team == outlier else size for team, size in enumerate(layout.sizes)),
    )
