"""`rank` against the definition written out again, as plainly as can be and with none of the engine's code."""

import math
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from teamgen.balancing import Cover, Goals, Rank, rank, split
from teamgen.draws.wording.goals import GOAL_WORDS
from tests.teamgen.balancing.examples import rated, sizes_of, small_problem, valid_splits


def totals_gap(problem, assignment):
    totals = Counter()
    for player, team in zip(problem.players, assignment, strict=True):
        totals[team] += player.rating
    return max(totals.values()) - min(totals.values())


def totals_mark(problem):
    ratings, smallest = [player.rating for player in problem.players], min(sizes_of(problem))
    step = math.gcd(*(rating - ratings[0] for rating in ratings))
    return max(Fraction(max(ratings) - min(ratings), 50), Fraction(step, smallest)) * smallest


def small_with(seed, **goals):
    for attempt in range(100):
        problem = small_problem(f"{seed} {attempt}", most_players=8, most_rules=2)
        if splits := valid_splits(problem):
            return replace(
                problem, goals=Goals(gender=False, role=False, levels=False, requests=False, **goals)
            ), splits
    raise AssertionError("No problem could be split")


@pytest.mark.parametrize("seed", range(40))
def test_even_totals_gives_the_smallest_gap_in_totals_that_brute_force_finds(seed):
    problem, splits = small_with(seed, totals=True)
    result = split(problem, seed="1")
    least = min(totals_gap(problem, each) for each in splits)
    assert (totals_gap(problem, result.assignment), result.proven) == (least, True)
    assert rank(problem, result.assignment).beyond_very_even == max(least - totals_mark(problem), 0)


@pytest.mark.parametrize("seed", range(40))
def test_cover_leaves_as_few_places_open_as_brute_force(seed):
    problem, splits = small_with(seed)
    rng, count = random.Random(seed), len(problem.players)
    cover = Cover(tuple(sorted(rng.sample(range(count), rng.randint(problem.team_count, count)))), 1)
    problem = replace(problem, goals=replace(problem.goals, cover=(cover,), gender=True, role=True))

    def without(assignment):
        return problem.team_count - len({assignment[player] for player in cover.players})

    assert without(split(problem, seed="1").assignment) == min(map(without, splits))


def test_with_too_few_to_go_round_no_team_goes_without():
    problem = rated([9, 9, 1, 1, 5, 5], 2, goals=Goals(levels=False, cover=(Cover((4, 5), 2),)))
    assert rank(problem, (0, 1, 0, 1, 0, 1)).cover == 0 < rank(problem, (0, 0, 0, 1, 1, 1)).cover


def test_totals_are_even_in_a_draw_too_large_for_a_complete_search():
    rng = random.Random(1)
    problem = rated([rng.randint(200, 900) for _ in range(59)], 8, goals=Goals(totals=True))
    assert totals_gap(problem, split(problem, seed="1", effort=0.3).assignment) <= totals_mark(problem)


def test_every_goal_that_a_player_can_be_moved_for_has_its_words():
    assert set(GOAL_WORDS) == {"rules", *Rank._fields[: len(Rank().worth_a_move)]}
