import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from teamgen.balancing import (
    Apart,
    Lock,
    Method,
    Player,
    Problem,
    Request,
    RequestKind,
    RulesConflictError,
    Together,
    measure,
    repair,
    split,
)
from teamgen.balancing.fairness import rank
from teamgen.balancing.repairs.fewest_moves import with_fewer_moves
from teamgen.balancing.rules.layout import lay_out
from tests.teamgen.balancing.examples import is_valid, league, rated, small_problem, valid_splits
from tests.teamgen.balancing.methods.fairest.searches import solvable


def enough(choices):
    (found,) = (choice for choice in choices if choice.is_enough)
    return found


def moved(before, assignment):
    return sum(team not in (None, now) for team, now in zip(before, assignment, strict=True))


@pytest.mark.parametrize("seed", range(24))
def test_the_repair_that_is_enough_comes_as_near_as_brute_force_with_as_few_moves(seed):
    problem, rng = small_problem(seed, most_players=7, most_rules=2), random.Random(seed)
    before = [rng.choice([None, *range(problem.team_count)]) for _ in problem.players]
    valid = valid_splits(problem, any_larger=True)
    if not valid:
        with pytest.raises(RulesConflictError):
            repair(problem, before, seed="1")
        return
    choices = repair(problem, before, seed="1")
    first, last = choices[0], enough(choices)
    assert moved(before, first.assignment) == len(first.moved) == 0
    assert last.assignment in valid
    best = min((rank(problem, each).essentials, moved(before, each)) for each in valid)
    assert (rank(problem, last.assignment).essentials, len(last.moved)) == best


@pytest.mark.parametrize("seed", range(50))
def test_each_choice_is_the_fairest_that_brute_force_finds_with_as_many_moves(seed):
    problem, _ = solvable(f"repair {seed}")
    rng = random.Random(seed)
    before = [rng.choice([None, *range(problem.team_count)]) for _ in problem.players]
    ranks = {each: rank(problem, each) for each in valid_splits(problem, any_larger=True)}
    choices = repair(problem, before, seed="1")
    for choice in filter(lambda choice: choice.keeps_rules, choices):
        assert ranks[choice.assignment] == min(
            ranks[each] for each in ranks if moved(before, each) <= len(choice.moved)
        )
    for smaller, larger in pairwise(choices):
        assert larger.gains
        assert not smaller.keeps_rules or ranks[larger.assignment].worth_a_move < ranks[smaller.assignment].worth_a_move
    in_reach = [ranks[each] for each in ranks if moved(before, each) <= len(enough(choices).moved) + 4]
    assert ranks[choices[-1].assignment].worth_a_move == min(in_reach).worth_a_move


@pytest.mark.parametrize("seed", range(12))
def test_the_walk_for_larger_rosters_needs_no_more_moves_than_brute_force(seed, monkeypatch):
    monkeypatch.setattr("teamgen.balancing.repairs.choices.is_small", lambda problem: False)
    problem, _ = solvable(f"walk {seed}")
    rng = random.Random(seed)
    before = [rng.choice([None, *range(problem.team_count)]) for _ in problem.players]
    found = enough(repair(problem, before, seed="1"))
    best = min((rank(problem, each).essentials, moved(before, each)) for each in valid_splits(problem, any_larger=True))
    assert (rank(problem, found.assignment).essentials, len(found.moved)) == best


@pytest.mark.parametrize("seed", range(12))
def test_with_an_oversized_group_each_further_choice_is_fairer_and_names_a_wider_gap(seed):
    rng = random.Random(seed)
    players = tuple(Player(rng.randint(1, 10), gender=rng.randint(1, 2)) for _ in range(10))
    problem = Problem(players, 3, rules=(Together((0, 1, 2, 3, 9)),))
    before = [*split(Problem(players[:9], 3, rules=(Together((0, 1, 2, 3)),)), seed="1").assignment, None]
    for smaller, larger in pairwise(repair(problem, before, seed="1")):
        was, now = rank(problem, smaller.assignment), rank(problem, larger.assignment)
        assert (not larger.keeps_rules, now.worth_a_move) < (not smaller.keeps_rules, was.worth_a_move)
        assert ("beyond_very_even" in larger.costs) == (now.beyond_very_even > was.beyond_very_even)


@pytest.mark.parametrize("copies", [1, 3])
def test_of_equal_moves_the_one_that_parts_no_friends_is_taken(copies):
    """Any of the 9s can change places with the 1, and the first two are friends."""
    ratings, before = (
        [9, 9, 9, *[5] * 3 * copies, 1, 5, 5, *[5] * 3 * copies],
        [0] * (3 + 3 * copies) + [1] * (3 + 3 * copies),
    )
    problem = rated(ratings, 2, very_even=Fraction(1, copies))
    problem = replace(problem, players=(replace(problem.players[0], friends=(1,)), *problem.players[1:]))
    found = enough(repair(problem, before, seed="1"))
    assert (found.moved[0], found.requests_lost) == (2, ())


def test_a_choice_that_parts_friends_says_so():
    problem = rated([9, 9, 1, 1], 2)
    problem = replace(problem, players=(replace(problem.players[0], friends=(1,)), *problem.players[1:]))
    first, last = repair(problem, [0, 0, 1, 1], seed="1")
    assert (first.requests_lost, last.requests_lost) == ((), (Request(0, RequestKind.FRIEND, 1),))
    assert (last.gains, last.costs) == (("beyond_very_even", "levels"), ("requests",))


def test_each_further_choice_moves_more_players_and_comes_nearer():
    problem, hidden = league(2, 48, 4)
    choices = repair(problem, [None, None, *hidden[2:]], seed="1")
    assert len(choices) > 2
    for smaller, larger in pairwise(choices):
        assert len(smaller.moved) < len(larger.moved)
        assert rank(problem, larger.assignment).worth_a_move < rank(problem, smaller.assignment).worth_a_move
    assert is_valid(problem, choices[-1].assignment)
    assert (choices[-1].keeps_rules, choices[-1].even_heads, choices[-1].very_even) == (True, True, True)


def test_teams_that_are_still_fine_are_left_alone():
    problem, _ = league(1, 30, 3)
    problem = replace(problem, goals=replace(problem.goals, gender=False))
    announced = split(problem, seed="1", method=Method.TRYOUT).assignment
    assert enough(repair(problem, announced, seed="1")).assignment == announced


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
