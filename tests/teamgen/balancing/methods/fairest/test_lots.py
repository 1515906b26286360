from collections import Counter

import pytest

from teamgen.balancing import Lock, line_ups, rank, split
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
