from dataclasses import replace
from fractions import Fraction

import pytest

from teamgen.balancing import (
    Apart,
    KeepOff,
    Lock,
    Method,
    NoteKind,
    RulesConflictError,
    Together,
    leaves_a_choice,
    line_ups,
    measure,
    split,
)
from teamgen.balancing.fairness import rank
from teamgen.balancing.methods.fairest import search
from teamgen.balancing.problem import Goals
from teamgen.balancing.rules import feasibility
from tests.teamgen.balancing.examples import is_valid, league, parts, rated, small_problem, valid_splits

TEN = (10, 9, 9, 9, 9, 8, 7, 6, 6, 3)


def kinds(result):
    return [note.kind for note in result.notes]


@pytest.mark.parametrize("seed", range(80))
def test_every_method_keeps_every_rule_or_reports_a_true_conflict(seed):
    problem = small_problem(seed)
    valid = valid_splits(problem)
    for method in Method:
        if not valid:
            with pytest.raises(RulesConflictError):
                split(problem, seed=str(seed), method=method)
            continue
        result = split(problem, seed=str(seed), method=method)
        assert result.assignment in valid
        if method is Method.FAIREST:
            assert result.proven
            assert rank(problem, result.assignment)[:-1] == min(rank(problem, each) for each in valid)[:-1]


@pytest.mark.parametrize("seed", range(6))
def test_fairest_is_never_behind_another_method(seed):
    problem, _ = league(seed, 41, 5, grouped=0.5, apart=0.3, locks=seed % 3)
    results = {method: split(problem, seed="1", method=method, effort=0.01).assignment for method in Method}
    assert all(is_valid(problem, assignment) for assignment in results.values())
    assert rank(problem, results[Method.FAIREST]) == min(rank(problem, each) for each in results.values())


@pytest.mark.parametrize("method", [Method.TRYOUT, Method.SNAKE, Method.RANDOM])
@pytest.mark.parametrize("seed", range(8))
def test_tangled_rules_hold(method, seed):
    problem, _ = league(seed, 45, 4, grouped=0.8, apart=0.6, locks=3)
    assert is_valid(problem, split(problem, seed="1", method=method).assignment)


@pytest.mark.parametrize("method", list(Method))
def test_a_group_too_large_for_a_team_is_cut_with_a_note(method):
    problem = rated(range(9), 3, Together((0, 1, 2)), Together((2, 3, 4)))
    result = split(problem, seed="1", method=method)
    assert parts(problem, result.assignment) == 2
    assert [(note.kind, note.players, note.number) for note in result.notes if note.players] == [
        (NoteKind.GROUP_CUT, (0, 1, 2, 3, 4), 2)
    ]


def test_a_group_is_cut_so_that_its_locks_and_keep_apart_codes_hold():
    problem = rated(range(9), 3, Together((0, 1, 2, 3, 4)), Apart((0, 1)), Lock(2, 2), Lock(3, 1))
    assignment = split(problem, seed="1").assignment
    assert is_valid(problem, assignment)
    assert parts(problem, assignment) == 2


def test_locks_may_make_a_later_team_the_larger():
    problem = rated(range(10), 3, *(Lock(player, 2) for player in range(4)))
    assert [len(team.players) for team in measure(problem, split(problem, seed="1").assignment).teams] == [3, 3, 4]


def test_fairest_with_every_switch_off_is_the_random_method():
    problem = rated(TEN, 2, Apart((0, 1)), goals=Goals(False, False, False, False, False))
    assert split(problem, seed="7").assignment == split(problem, seed="7", method=Method.RANDOM).assignment


def test_the_random_method_favours_no_split():
    problem = rated([0] * 4, 2)
    draws = [split(problem, seed=str(seed), method=Method.RANDOM).assignment for seed in range(600)]
    assert all(70 <= draws.count(each) <= 130 for each in valid_splits(problem))


def test_huge_ratings_are_split_but_not_called_proven():
    problem = rated([10**13 + 7, 10**13 - 11, 3, 1], 2)
    result = split(problem, seed="1")
    assert result.assignment[0] != result.assignment[1]
    assert not result.proven


@pytest.mark.parametrize("method", list(Method))
def test_another_split_differs_until_there_is_none(method):
    problem, seen = rated([1, 2, 4, 8], 2), []
    for _ in range(3):
        seen.append(split(problem, seed="1", method=method, avoid=seen).assignment)
    assert len(set(map(line_ups, seen))) == 3
    assert NoteKind.NO_OTHER in kinds(split(problem, seed="1", method=method, avoid=seen))


def test_the_next_fairest_comes_with_the_fairest_gap():
    problem = rated([1, 2, 4, 8], 2, goals=Goals(levels=False))
    first = split(problem, seed="1")
    second = split(problem, seed="2", avoid=[first.assignment])
    assert [(note.kind, note.gap) for note in second.notes] == [(NoteKind.NEXT_FAIREST, Fraction(3, 2))]
    assert measure(problem, second.assignment).gap == Fraction(5, 2)
    assert not second.proven


def test_line_ups_to_avoid_change_nothing_when_the_seed_gives_others():
    problem, hidden = league(1, 30, 3)
    plain = split(problem, seed="1", method=Method.TRYOUT)
    assert split(problem, seed="1", method=Method.TRYOUT, avoid=[hidden]) == plain


def test_teams_do_not_depend_on_the_scale():
    problem = rated(TEN, 3)
    scaled = replace(problem, players=tuple(replace(p, rating=p.rating * 100) for p in problem.players))
    assert split(problem, seed="1").assignment == split(scaled, seed="1").assignment


def test_a_group_is_cut_around_its_rules_without_the_solver(monkeypatch):
    monkeypatch.setattr(feasibility, "LARGEST_MODEL", 0)
    problem = rated([0] * 600, 50, Together(tuple(range(20))), Apart((0, 1)), Lock(2, 7), Lock(3, 9))
    assignment = split(problem, seed="1", method=Method.RANDOM).assignment
    assert is_valid(problem, assignment)
    assert set(assignment[:20]) == {7, 9}


def test_a_proof_covers_every_home_of_an_oversized_group_with_a_lock_and_a_keep_off():
    for off in (0, 1, 3):
        problem = rated([44, 51, 62, 10, 98], 4, Lock(2, 2), KeepOff(3, (off,)), Together((2, 3, 4)))
        for seed in "123":
            result = split(problem, seed=seed)
            assert (result.proven, rank(problem, result.assignment).gap) == (True, 18)


def test_a_longer_search_is_never_behind_the_usual_and_says_what_it_found(monkeypatch):
    monkeypatch.setattr(search, "USUAL_WORK", 10_000_000)
    kinds = set()
    for seed in range(4):
        problem, seen = league(seed, 60, 6)[0], []
        usual, longer = split(problem, seed="1"), split(problem, seed="1", effort=5, progress=seen.append)
        is_fairer = rank(problem, longer.assignment) < rank(problem, usual.assignment)
        assert is_fairer or longer.assignment == usual.assignment
        assert longer.notes[-1].kind is (NoteKind.LONGER_HELPED if is_fairer else NoteKind.LONGER_IN_VAIN)
        assert seen == sorted(seen)
        kinds.add(longer.notes[-1].kind)
    assert NoteKind.LONGER_HELPED in kinds


@pytest.mark.parametrize(
    ("locks", "count", "has_a_choice"),
    [({}, 4, True), ({0: 0, 1: 0}, 4, False), ({0: 0, 1: 1}, 4, True), ({0: 0, 1: 0, 2: 1, 3: 1}, 5, True)],
)
def test_locks_can_leave_nothing_to_choose(locks, count, has_a_choice):
    problem = rated(range(count), 2, *(Lock(player, team) for player, team in locks.items()))
    assert leaves_a_choice(problem, split(problem, seed="1").assignment) is has_a_choice
