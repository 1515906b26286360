"""Small problems that use every goal, and the search run on its own, from one poor start."""

import random
from dataclasses import replace
from fractions import Fraction

from teamgen.balancing.methods.fairest.search import search
from teamgen.balancing.problem import Cover, Goals, Measure
from teamgen.balancing.randomness import Randomness
from teamgen.balancing.rules.conflicts import valid_split
from teamgen.balancing.rules.layout import lay_out
from teamgen.balancing.small_numbers import normalised
from tests.teamgen.balancing.examples import oversized_groups, small_problem, valid_splits


def fairest(problem, seed="1", *, starts=None, **options):
    starts = starts or [valid_split(problem, Randomness(seed))]
    return search(normalised(problem)[0], lay_out(problem), starts, Randomness(seed), **options)


def with_every_goal(problem, seed):
    rng = random.Random(seed)
    count = len(problem.players)

    def some(most, chance, *, among=count, but=None):
        chosen = rng.sample(range(among), rng.randint(1, min(most, among))) if rng.random() < chance else []
        return tuple(sorted(set(chosen) - {but}))

    def measure():
        values = tuple(None if rng.random() < 0.2 else rng.randint(0, 40) for _ in range(count))
        return Measure(values, Fraction(rng.randint(0, 30), 3))

    players = tuple(
        replace(
            player,
            scored=rng.random() < 0.9,
            friends=some(2, 0.3, but=position),
            not_with=some(2, 0.15, but=position),
            wanted_teams=some(2, 0.15, among=problem.team_count),
        )
        for position, player in enumerate(problem.players)
    )
    goals = Goals(
        *(rng.random() < 0.7 for _ in range(5)),
        nobody_alone=rng.random() < 0.3,
        spread=tuple(filter(None, [some(4, 0.3)])),
        measures=tuple(measure() for _ in range(rng.choice([0, 0, 1, 2]))),
        mix_up=tuple(filter(None, [some(4, 0.4), some(4, 0.4)])),
    )
    cover = tuple(Cover(able, rng.choice([1, 1, 2])) for able in (some(count, 0.3), some(4, 0.15)) if able)
    goals = replace(goals, cover=cover, totals=rng.random() < 0.35)
    very_even = rng.choice([None, Fraction(20)])
    goals = replace(goals, with_company=tuple(filter(None, [some(5, 0.3)])))
    return replace(problem, players=players, goals=goals, very_even=very_even)


def solvable(seed, most_players=7):
    """A small problem with every goal, and all of its valid splits."""
    for attempt in range(100):
        problem = with_every_goal(small_problem(f"{seed} {attempt}", most_players, most_rules=3), seed)
        if not oversized_groups(problem) and (splits := valid_splits(problem)):
            return problem, splits
    raise AssertionError("No problem could be split")
