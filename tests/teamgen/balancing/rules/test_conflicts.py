from itertools import combinations

import pytest

from teamgen.balancing import Apart, GaveUpError, Lock, Method, NoteKind, RulesConflictError, Together, split
from teamgen.balancing.randomness import Randomness
from teamgen.balancing.rules import feasibility
from teamgen.balancing.rules.layout import lay_out
from teamgen.balancing.rules.quick_fit import pack
from tests.teamgen.balancing.examples import (
    binding_rules,
    every_split,
    holds,
    is_valid,
    league,
    rated,
    small_problem,
    valid_splits,
    with_rules,
)

RING = tuple(Apart(tuple(sorted((player, (player + 1) % 5)))) for player in range(5))


def conflict_of(problem):
    with pytest.raises(RulesConflictError) as raised:
        split(problem, seed="1", method=Method.RANDOM)
    return raised.value


def impossible_problems(count):
    problems = (small_problem(seed, most_players=7, most_rules=9) for seed in range(1000, 2000))
    return [problem for problem, _ in zip((p for p in problems if not valid_splits(p)), range(count), strict=False)]


def test_a_conflict_cannot_hold_but_can_without_any_one_of_its_rules():
    for problem in impossible_problems(60):
        conflict = conflict_of(problem)
        rules = [problem.rules[index] for index in conflict.rules]
        assert conflict.smallest
        assert not valid_splits(with_rules(problem, rules))
        assert all(valid_splits(with_rules(problem, rest)) for rest in combinations(rules, len(rules) - 1))


def test_drawing_anyway_breaks_the_fewest_rules():
    for problem in impossible_problems(25):
        rules = binding_rules(problem)
        result = split(problem, seed="1", method=Method.TRYOUT, break_rules=True)
        fewest = min(sum(not holds(rule, each) for rule in rules) for each in every_split(problem))
        assert sum(not holds(rule, result.assignment) for rule in rules) == fewest
        assert result.notes[-1].kind is NoteKind.RULES_SET_ASIDE


def test_too_many_to_be_apart_are_still_spread_when_drawn_anyway():
    problem = rated([0] * 8, 2, Apart((0, 1, 2, 3)))
    for seed in range(10):
        assert sum(split(problem, seed=str(seed), break_rules=True).assignment[:4]) == 2


def test_a_conflict_is_found_among_many_innocent_rules():
    problem, _ = league(3, 600, 40)
    knot = (Together((598, 599)), Apart((598, 599)))
    conflict = conflict_of(with_rules(problem, (*problem.rules[:50], *knot, *problem.rules[50:])))
    assert (conflict.rules, conflict.outright) == ((50, 51), True)


def test_a_large_roster_is_drawn_anyway_without_the_solver():
    problem, _ = league(3, 600, 40, grouped=0.5)
    problem = with_rules(problem, (*problem.rules, Lock(0, 0), Lock(0, 1)))
    result = split(problem, seed="1", method=Method.RANDOM, break_rules=True)
    assert sum(not holds(rule, result.assignment) for rule in problem.rules) == 1


def test_an_odd_ring_on_two_teams_needs_every_link():
    conflict = conflict_of(rated([0] * 12, 2, Together((7, 8)), *RING))
    assert (conflict.rules, conflict.outright) == ((1, 2, 3, 4, 5), False)


def test_a_search_that_cannot_tell_says_that_it_gave_up(monkeypatch):
    monkeypatch.setattr(feasibility, "LARGEST_MODEL", 0)
    with pytest.raises(GaveUpError):
        split(rated([0] * 12, 2, *RING), seed="1")


def test_the_solver_finds_a_split_where_packing_does_not(monkeypatch):
    monkeypatch.setattr(feasibility, "pack", lambda *args, **kwargs: None)
    problem, _ = league(1, 23, 4, grouped=0.6, apart=0.4, locks=2)
    assert is_valid(problem, split(problem, seed="1", method=Method.RANDOM).assignment)


@pytest.mark.parametrize("seed", range(20))
def test_packing_alone_copes_with_a_roster_that_is_nearly_all_groups(seed):
    problem, _ = league(seed, 62, 6, grouped=0.9, apart=0.2, locks=3)
    assert is_valid(problem, pack(lay_out(problem), Randomness(str(seed))))
