"""Small numbers for the search, whatever scale the ratings came on."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from teamgen.balancing.fairness import very_even_average
from teamgen.balancing.problem import Measure, Problem

LARGEST_VALUE = 10**6


def normalised(problem: Problem) -> tuple[Problem, bool]:
    """The same problem with values of at most a million, and whether that took no rounding."""
    given = Measure(tuple(player.rating for player in problem.players), very_even_average(problem))
    ratings, exact = _reduced(given, keep_zero=problem.goals.totals)
    measures = [_reduced(measure) for measure in problem.goals.measures]
    result = replace(
        problem,
        players=tuple(replace(p, rating=value or 0) for p, value in zip(problem.players, ratings.values, strict=True)),
        goals=replace(problem.goals, measures=tuple(measure for measure, _ in measures)),
        very_even=ratings.very_even,
    )
    return result, exact and all(exact for _, exact in measures)


def _reduced(measure: Measure, *, keep_zero: bool = False) -> tuple[Measure, bool]:
    """Values are counted from the lowest, but for totals, which depend on where zero is."""
    known: Sequence[int] = [value for value in measure.values if value is not None] or [0]
    origin = 0 if keep_zero else min(known)
    step = math.gcd(*(value - origin for value in known)) or 1
    reach = max(abs(value - origin) for value in known)
    coarse = max(step, -(-reach // LARGEST_VALUE))
    values = tuple(None if value is None else (value - origin + coarse // 2) // coarse for value in measure.values)
    return Measure(values, Fraction(measure.very_even, coarse)), coarse == step
