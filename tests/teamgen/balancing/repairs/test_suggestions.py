from dataclasses import replace

import pytest

from teamgen.balancing import Method, Together, measure, split, suggest
from teamgen.balancing.fairness import rank
from tests.teamgen.balancing.examples import is_valid, league, rated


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
