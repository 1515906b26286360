from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.balancing_rosters import Shape, roster
from teamgen.balancing import Goals, Lock, line_ups, rank, split, team_sizes
from teamgen.balancing.methods.fairest.best import Best
from teamgen.balancing.methods.fairest.effort import Effort
from teamgen.balancing.methods.fairest.goals.order import goals_in_order
from teamgen.balancing.methods.fairest.lots import lower_counts_by_lot
from teamgen.balancing.methods.fairest.noise import Noise
from teamgen.balancing.methods.fairest.steps import Steps
from teamgen.balancing.methods.fairest.traits import Traits
from teamgen.balancing.rules.layout import lay_out
from tests.teamgen.balancing.examples import rated, valid_splits


def fairest_line_ups(problem):
    ranks = {each: rank(problem, each) for each in valid_splits(problem)}
    least = min(ranks.values())
    return {line_ups(each) for each in ranks if ranks[each] == least}


@pytest.mark.parametrize(
    "problem",
    [
        rated([8, 7, 7, 6, 6, 5, 5, 4, 3, 3], 2),
        rated([5, 5, 4, 4, 3, 3, 3, 2, 1], 3),
        rated([4, 4, 3, 3, 2, 2, 1], 3, Lock(0, 2)),
    ],
)
def test_each_of_the_equally_fair_comes_up_about_as_often(problem):
    equals = fairest_line_ups(problem)
    assert 3 < len(equals) < 30
    drawn = Counter(line_ups(split(problem, seed=str(seed), effort=0).assignment) for seed in range(12 * len(equals)))
    assert set(drawn) == equals
    assert max(drawn.values()) < 30


def test_the_strongest_player_is_not_always_on_the_first_team():
    problem = rated([20, 9, 8, 7, 3, 1], 2)
    assert {split(problem, seed=str(seed)).assignment[0] for seed in range(12)} == {0, 1}


def test_a_lot_finds_more_even_levels_among_many_small_teams():
    problem = roster(Shape("threes", 36, 12), 1)
    traits = Traits(lay_out(problem), Steps.of(problem))
    start = split(replace(problem, goals=Goals(levels=False)), seed="1").assignment
    best = Best(traits, goals_in_order(problem, traits, ()), [traits.placement(start)])
    lower_counts_by_lot(best, team_sizes(problem), Noise(1), Effort(400_000_000))
    before, after = rank(problem, start), rank(problem, best.assignment)
    assert after.essentials == before.essentials
    assert after.levels < before.levels
