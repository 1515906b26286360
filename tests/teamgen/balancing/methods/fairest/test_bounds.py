import random
from fractions import Fraction

import pytest

from teamgen.balancing.fairness import rank
from teamgen.balancing.goal_kinds import Strength
from teamgen.balancing.methods.fairest.best import Best
from teamgen.balancing.methods.fairest.bounds import smallest_gap
from teamgen.balancing.methods.fairest.goals.order import goals_in_order
from teamgen.balancing.methods.fairest.steps import Steps
from teamgen.balancing.methods.fairest.traits import Traits
from teamgen.balancing.rules.layout import lay_out
from teamgen.balancing.small_numbers import normalised
from tests.teamgen.balancing.examples import every_split, rated, sizes_of
from tests.teamgen.balancing.methods.fairest.searches import solvable


@pytest.mark.parametrize(
    ("ratings", "sizes", "least"),
    [
        ([1, 2, 3, 4], (2, 2), 0),
        ([1, 2, 3, 3], (2, 2), Fraction(1, 2)),
        ([0, 1, 1, 1, 2, 2, 2], (4, 3), Fraction(1, 12)),
        ([0, 0, 1, 1, 100, 2], (2, 2, 2), 49),
        ([100, 100, 99, 99, 0, 98], (2, 2, 2), 49),
    ],
)
def test_the_bound_sees_whole_totals_and_outliers(ratings, sizes, least):
    assert smallest_gap(Strength(ratings), sizes) == least


@pytest.mark.parametrize("by_totals", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_no_split_has_a_gap_below_the_bound(seed, by_totals):
    rng = random.Random(seed)
    ratings = [rng.randint(0, rng.choice([2, 5, 40])) for _ in range(rng.randint(3, 7))]
    size = rng.randint(2, len(ratings))
    problem = rated(ratings, -(-len(ratings) // size), team_size=size if seed % 2 else None)
    strength = Strength([rating + rng.choice([-3, 30]) for rating in ratings], by_totals)
    assert smallest_gap(strength, sizes_of(problem)) <= min(map(strength.gap, every_split(problem)))


@pytest.mark.parametrize("seed", range(40))
def test_scores_order_splits_as_the_definition_does_and_never_pass_a_floor(seed):
    problem, splits = solvable(f"scores {seed}")
    problem = normalised(problem)[0]
    splits = random.Random(seed).sample(splits, min(len(splits), 40))
    traits = Traits(lay_out(problem), Steps.of(problem))
    best = Best(traits, goals_in_order(problem, traits, ()), [traits.placement(splits[0])])
    scores = {split: best.scores_of(traits.placement(split)) for split in splits}
    assert sorted(splits, key=scores.get) == sorted(splits, key=lambda split: rank(problem, split))
    assert all(score >= floor for row in scores.values() for score, floor in zip(row, best.floors, strict=True))
