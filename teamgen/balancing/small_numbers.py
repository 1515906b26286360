"""Small numbers for the search, whatever scale the ratings came on."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from teamgen.balancing.fairness import very_even
from teamgen.balancing.problem import Measure, Problem

LARGEST_VALUE = 10**6


def normalised(problem: Problem) -> tuple[Problem, bool]:
    """The same problem with values from 0 to a million, and whether that took no rounding."""
    ratings, exact = _reduced(Measure(tuple(player.rating for player in problem.players), very_even(problem)))
    measures = [_reduced(measure) for measure in problem.goals.measures]
    result = replace(
        problem,
        players=tuple(replace(p, rating=value or 0) for p, value in zip(problem.players, ratings.values, strict=True)),
        goals=replace(problem.goals, measures=tuple(measure for measure, _ in measures)),
        very_even=ratings.very_even,
    )
    return result, exact and all(exact for _, exact in measures)


def _reduced(measure: Measure) -> tuple[Measure, bool]:
    known: Sequence[int] = [value for value in measure.values if value is not None] or [0]
    lowest = min(known)
    step = math.gcd(*(value - lowest for value in known)) or 1
    coarse = max(step, -((lowest - max(known)) // LARGEST_VALUE))
    values = tuple(None if value is None else (value - lowest + coarse // 2) // coarse for value in measure.values)
    return Measure(values, Fraction(measure.very_even, coarse)), coarse == step
