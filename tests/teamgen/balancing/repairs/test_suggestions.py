from dataclasses import replace

import pytest

from teamgen.balancing import Method, Together, measure, split, suggest
from teamgen.balancing.fairness import rank
from tests.teamgen.balancing.examples import is_valid, league, rated, valid_splits
from tests.teamgen.balancing.methods.fairest.searches import solvable


def after_move(assignment, moves):
    return tuple(moves.get(player, team) for player, team in enumerate(assignment))


def test_balanced_teams_get_no_suggestion():
    assert suggest(rated([1, 2, 3, 4], 2), (0, 1, 1, 0)) == ()


@pytest.mark.parametrize("seed", range(8))
def test_suggestions_help_and_keep_the_move_and_the_rules(seed):
    problem, _ = league(seed, 40, 4, apart=0.2)
    problem = replace(problem, goals=replace(problem.goals, gender=False))
    drawn = split(problem, seed="1", method=Method.TRYOUT).assignment
    ruled = {player for rule in problem.rules for player in rule.players}
    free = sorted(set(range(40)) - ruled, key=lambda player: problem.players[player].rating)
    weak, strong = free[0], next(player for player in reversed(free) if drawn[player] != drawn[free[0]])
    moved = after_move(drawn, {weak: drawn[strong], strong: drawn[weak]})

    suggestions = suggest(problem, moved, keep=[weak, strong])

    assert len({suggestion.assignment for suggestion in suggestions}) == 3
    for suggestion in suggestions:
        assert suggestion.assignment == after_move(moved, dict(suggestion.moves))
        assert not {weak, strong} & set(dict(suggestion.moves))
        assert is_valid(problem, suggestion.assignment)
        assert suggestion.gap == rank(problem, suggestion.assignment).gap < rank(problem, moved).gap


def test_after_a_one_way_move_someone_goes_the_other_way():
    best = suggest(rated([5, 3, 1, 5, 3, 1], 2), (1, 0, 0, 1, 1, 1), keep=[0])[0]
    assert (best.moves, best.gap) == (((3, 0),), 0)


def test_after_moving_a_pair_two_players_go_the_other_way():
    problem = rated([5, 3, 1, 2, 5, 3, 1, 2], 2, Together((0, 1)))
    best = suggest(problem, (1, 1, 0, 0, 1, 1, 1, 1), keep=[0, 1])[0]
    assert (best.moves, best.gap) == (((4, 0), (5, 0)), 0)
    assert not measure(problem, best.assignment).missized_teams


@pytest.mark.parametrize("seed", range(40))
def test_the_first_suggestion_is_the_fairest_swap_that_brute_force_finds(seed):
    problem, splits = solvable(f"swaps {seed}", most_players=8)
    problem = replace(problem, rules=())
    drawn, worst = split(problem, seed="1").assignment, max(splits, key=lambda each: rank(problem, each))
    one_change = [each for each in valid_splits(problem, any_larger=True) if is_one_change(worst, each)]
    better = [each for each in one_change if rank(problem, each).worth_a_move < rank(problem, worst).worth_a_move]
    found = [rank(problem, each.assignment) for each in suggest(problem, worst, drawn=drawn)]
    assert found == sorted(rank(problem, each) for each in better)[:3]


def is_one_change(before, after):
    """A swap, or one player's move."""
    changes = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    return len(changes) == 1 or (len(changes) == 2 and changes[0] == changes[1][::-1])


def test_a_move_that_only_parts_friends_gets_a_way_to_bring_them_together():
    problem = rated([5] * 6, 2)
    problem = replace(problem, players=(replace(problem.players[0], friends=(1,)), *problem.players[1:]))
    drawn, moved = (0, 0, 0, 1, 1, 1), (1, 0, 0, 0, 1, 1)
    assert suggest(problem, moved, keep=[0, 3]) == ()
    assert {each.assignment[1] for each in suggest(problem, moved, keep=[0, 3], drawn=drawn)} == {1}
