from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from teamgen.balancing import Apart, Lock, Method, NoteKind, Problem, Together, line_ups, measure, split
from teamgen.balancing.fairness import rank
from teamgen.balancing.problem import Player
from tests.teamgen.balancing.examples import is_valid, league, rated


def swaps(assignment):
    for one, other in combinations(range(len(assignment)), 2):
        after = list(assignment)
        after[one], after[other] = after[other], after[one]
        yield one, other, tuple(after)


def spread_of_totals(problem, assignment):
    totals = [team.total for team in measure(problem, assignment).teams]
    return max(totals) - min(totals)


def with_keepers(problem, keepers):
    return replace(
        problem, players=tuple(replace(p, role=0 if i < keepers else None) for i, p in enumerate(problem.players))
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_tryout_method_stops_only_when_no_swap_of_like_players_helps(seed):
    problem = with_keepers(league(seed, 19, 4, grouped=0, apart=0.2)[0], 6)
    assignment = split(problem, seed="1", method=Method.TRYOUT).assignment
    for one, other, after in swaps(assignment):
        if problem.players[one].role == problem.players[other].role and is_valid(problem, after):
            assert rank(problem, after).squares >= rank(problem, assignment).squares


def test_the_tryout_method_gives_each_team_a_keeper_even_if_keepers_are_weakest():
    players = (*(Player(rating, role=0) for rating in (1, 2, 3)), *(Player(rating) for rating in range(50, 59)))
    assignment = split(Problem(players, 3), seed="1", method=Method.TRYOUT).assignment
    assert sorted(assignment[:3]) == [0, 1, 2]


def test_the_tryout_method_gives_other_similarly_even_teams_for_other_seeds():
    problem, _ = league(1, 48, 4)
    draws = [split(problem, seed=str(seed), method=Method.TRYOUT).assignment for seed in range(6)]
    assert len(set(map(line_ups, draws))) == 6
    assert all(rank(problem, draw).beyond_very_even == 0 for draw in draws)


def test_the_snake_draft_goes_across_and_back():
    assert split(rated([6, 5, 4, 3, 2, 1], 3), seed="1", method=Method.SNAKE).assignment == (0, 1, 2, 2, 1, 0)


def test_a_team_with_a_locked_captain_sits_out_a_turn():
    problem = rated([6, 5, 4, 3, 2, 1], 3, Lock(0, 1))
    assert split(problem, seed="1", method=Method.SNAKE).assignment == (1, 0, 2, 2, 0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_the_snake_draft_swaps_until_the_totals_come_no_closer(seed):
    problem, _ = league(seed, 17, 4, grouped=0, apart=0.2)
    assignment = split(problem, seed="1", method=Method.SNAKE).assignment
    valid = (after for _, _, after in swaps(assignment) if is_valid(problem, after))
    assert min(spread_of_totals(problem, after) for after in valid) == spread_of_totals(problem, assignment)


@pytest.mark.parametrize("method", [Method.TRYOUT, Method.SNAKE])
def test_a_dead_end_is_escaped_and_noted(method):
    problem = rated([90, 80, 70, 60, 2, 1], 2, Together((4, 5)), Apart((0, 1)))
    result = split(problem, seed="1", method=method)
    assert is_valid(problem, result.assignment)
    assert [note.kind for note in result.notes] == [NoteKind.RECOVERED]


@pytest.mark.parametrize("method", list(Method))
def test_by_team_size_the_leftovers_form_the_last_team(method):
    assignment = split(rated(range(10), 3, team_size=4), seed="1", method=method).assignment
    assert Counter(assignment) == {0: 4, 1: 4, 2: 2}
