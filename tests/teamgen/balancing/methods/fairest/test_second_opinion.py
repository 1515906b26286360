import random

import pytest

from benchmarks.balancing_rosters import SHAPES, roster
from teamgen.balancing import line_ups, split, with_solver_use
from teamgen.balancing.fairness import Judge, rank
from teamgen.balancing.methods.fairest import second_opinion
from teamgen.balancing.methods.fairest.best import Best
from teamgen.balancing.methods.fairest.effort import Effort
from teamgen.balancing.methods.fairest.goals.order import goals_in_order
from teamgen.balancing.methods.fairest.second_opinion import SOLVER_UNIT, ask_the_solver
from teamgen.balancing.methods.fairest.steps import Steps
from teamgen.balancing.methods.fairest.traits import Traits
from teamgen.balancing.rules.layout import lay_out
from teamgen.balancing.small_numbers import normalised
from tests.teamgen.balancing.examples import is_valid, rated
from tests.teamgen.balancing.methods.fairest.searches import solvable


def made_up(name, players, seed):
    return roster(next(shape for shape in SHAPES if (shape.name, shape.players) == (name, players)), seed)


def asked(problem, start, *, avoid=(), work=10 * SOLVER_UNIT):
    small = normalised(problem)[0]
    traits = Traits(lay_out(problem), Steps.of(small))
    best = Best(traits, goals_in_order(small, traits, avoid), [traits.placement(start)])
    ask_the_solver(small, best, Effort(work))
    return best


@pytest.mark.parametrize("seed", range(150))
def test_from_any_start_the_solver_agrees_with_brute_force(seed):
    problem, splits = solvable(seed)
    judge = Judge(problem)
    best = asked(problem, random.Random(seed).choice(splits))
    found, fairest = judge(best.assignment), min(map(judge, splits))
    assert best.assignment in splits
    assert found.essentials == fairest.essentials
    assert best.proven or problem.goals.measures
    assert found.without_tie_break == fairest.without_tie_break or not best.proven


def test_an_answer_that_another_split_refuses_proves_nothing():
    problem, only_perfect = rated([1, 2, 4, 5], 2), (0, 1, 1, 0)
    best = asked(problem, (0, 0, 1, 1), avoid=[only_perfect])
    assert line_ups(best.assignment) != line_ups(only_perfect)
    assert not best.proven


def test_a_solver_that_runs_out_of_work_proves_nothing():
    problem = made_up("friends", 72, 4)
    assert not asked(problem, split(problem, seed="1", effort=0.05).assignment, work=SOLVER_UNIT // 100).proven


def test_a_draw_whose_early_goals_reach_their_floors_does_without_the_solver():
    assert not with_solver_use(split, problem=made_up("friends", 72, 1), seed="1")[1]


def test_levels_among_many_carpools_end_at_the_least_there_is():
    problem = made_up("carpools", 60, 9)
    assert rank(problem, split(problem, seed="1", effort=0.99).assignment).levels > 4
    found = split(problem, seed="1").assignment
    assert (is_valid(problem, found), rank(problem, found).levels) == (True, 4)


def test_overtime_evens_the_levels_in_teams_of_three_without_the_solver(monkeypatch):
    monkeypatch.setattr(second_opinion, "LARGEST_MODEL", 0)
    problem = made_up("threes", 36, 11)
    assert rank(problem, split(problem, seed="1", effort=0.99).assignment).levels > 4
    assert rank(problem, split(problem, seed="1").assignment).levels == 4


def test_overtime_evens_the_levels_beside_five_criteria():
    problem = made_up("criteria", 96, 5)
    assert any(rank(problem, split(problem, seed="3", effort=0.99).assignment).worth_a_move)
    assert not any(rank(problem, split(problem, seed="3").assignment).worth_a_move)


def test_a_longer_search_grants_a_request_more_and_proves_the_gap():
    problem = made_up("friends", 72, 5)
    longer = split(problem, seed="1", effort=5)
    assert rank(problem, split(problem, seed="1").assignment).requests == 3
    assert (rank(problem, longer.assignment).requests, longer.proven) == (2, True)


def test_among_160_teams_the_levels_reach_their_floor():
    problem = made_up("league", 2000, 3)
    found = split(problem, seed="1", effort=0.5).assignment
    assert rank(problem, found).levels == 4
