import random
from dataclasses import replace
from itertools import pairwise

import pytest

from teamgen.balancing import Apart, Lock, Method, RulesConflictError, Together, measure, repair, split
from teamgen.balancing.fairness import rank
from teamgen.balancing.repairs.fewest_moves import with_fewer_moves
from teamgen.balancing.rules.layout import lay_out
from tests.teamgen.balancing.examples import is_valid, league, oversized_groups, rated, small_problem, valid_splits


def moved(before, assignment):
    return sum(team not in (None, now) for team, now in zip(before, assignment, strict=True))


@pytest.mark.parametrize("seed", range(24))
def test_the_last_repair_comes_as_near_as_brute_force_with_as_few_moves(seed):
    problem, rng = small_problem(seed, most_players=7, most_rules=2), random.Random(seed)
    before = [rng.choice([None, *range(problem.team_count)]) for _ in problem.players]
    valid = valid_splits(problem, any_larger=True)
    if not valid:
        with pytest.raises(RulesConflictError):
            repair(problem, before, seed="1")
        return
    first, *_, last = repair(problem, before, seed="1") * 2
    assert moved(before, first.assignment) == len(first.moved) == 0
    assert last.assignment in valid
    if not oversized_groups(problem):
        best = min((rank(problem, each)[:2], moved(before, each)) for each in valid)
        assert (rank(problem, last.assignment)[:2], len(last.moved)) == best


def test_each_further_choice_moves_more_players_and_comes_nearer():
    problem, hidden = league(2, 48, 4)
    choices = repair(problem, [None, None, *hidden[2:]], seed="1")
    assert len(choices) > 2
    for smaller, larger in pairwise(choices):
        assert len(smaller.moved) < len(larger.moved)
        assert rank(problem, larger.assignment)[:2] < rank(problem, smaller.assignment)[:2]
    assert is_valid(problem, choices[-1].assignment)
    assert (choices[-1].keeps_rules, choices[-1].even_heads, choices[-1].very_even) == (True, True, True)


def test_teams_that_are_still_fine_are_left_alone():
    problem, _ = league(1, 30, 3)
    problem = replace(problem, goals=replace(problem.goals, gender=False))
    announced = split(problem, seed="1", method=Method.TRYOUT).assignment
    assert [choice.assignment for choice in repair(problem, announced, seed="1")] == [announced]


def test_a_newcomer_joins_their_sibling_and_any_team_may_be_the_larger():
    (only,) = repair(rated([5] * 5, 2, Together((3, 4))), [0, 0, 1, 1, None], seed="1")
    assert only.assignment == (0, 0, 1, 1, 1)


def test_of_equal_places_a_newcomer_gets_the_one_with_their_friend():
    problem = rated([5] * 7, 3)
    problem = replace(problem, players=(*problem.players[:6], replace(problem.players[6], friends=(4,))))
    assert repair(problem, [0, 0, 1, 1, 2, 2, None], seed="1")[-1].assignment[6] == 2


def test_a_new_rule_is_left_broken_by_the_first_choice_and_kept_by_the_last():
    first, last = repair(rated([5] * 6, 2, Apart((0, 1)), Lock(0, 0)), [0, 0, 0, 1, 1, 1], seed="1")
    assert (first.keeps_rules, last.keeps_rules, len(last.moved), last.assignment[:2]) == (False, True, 2, (0, 1))


def test_the_players_of_a_team_that_is_gone_are_placed_like_newcomers():
    (only,) = repair(rated([5] * 6, 2), [0, 0, 1, 1, 2, 2], seed="1")
    assert (only.moved, sorted(only.assignment)) == ((), [0, 0, 0, 1, 1, 1])


def test_the_solver_finds_fewer_moves_only_where_they_exist():
    problem, before = rated([9, 9, 5, 1, 1, 5], 2), (0, 0, 0, 1, 1, 1)
    layout = lay_out(problem, any_larger=True)
    found = with_fewer_moves(problem, layout, before, (1, 0, 1, 0, 1, 0))
    assert (moved(before, found), measure(problem, found).gap) == (2, 0)
    assert with_fewer_moves(problem, layout, before, found) is None


@pytest.mark.parametrize("meeting", range(5))
def test_a_repair_despite_a_conflict_breaks_the_rule_that_is_broken_already(meeting):
    ring = [Apart(tuple(sorted((player, (player + 1) % 5)))) for player in range(5)]
    before = [(player - meeting - 1) % 5 % 2 for player in range(5)]
    (only,) = repair(rated([5] * 6, 2, *ring), [*before, None], seed="1", break_rules=True)
    assert only.assignment == (*before, 1)


@pytest.mark.parametrize("before", [(0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 1, 0)])
def test_too_many_who_must_be_apart_stay_where_they_are_spread_already(before):
    (only,) = repair(rated([5] * 4, 2, Apart((0, 1, 2))), before, seed="1", break_rules=True)
    assert only.assignment == before


def test_a_newcomer_to_an_oversized_group_joins_the_part_that_has_room():
    problem = rated([5] * 9, 3, Together((0, 1, 2, 3, 8)))
    assert repair(problem, [0, 0, 0, 1, 1, 2, 2, 2, None], seed="1")[-1].assignment == (0, 0, 0, 1, 1, 2, 2, 2, 1)


def test_the_players_of_an_oversized_group_move_singly_among_its_teams():
    problem = rated([9, 9, 5, 1, 5, 1], 2, Together((0, 1, 2, 3, 4)))
    last = repair(problem, [0, 0, 0, 1, 1, 1], seed="1")[-1]
    assert (len(last.moved), last.gap, last.keeps_rules) == (2, 0, True)
