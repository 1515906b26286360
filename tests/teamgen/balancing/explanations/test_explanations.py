from dataclasses import replace

from teamgen.balancing import (
    Apart,
    CauseKind,
    Lock,
    Problem,
    Request,
    RequestKind,
    Together,
    explain,
    explain_request,
    split,
)
from teamgen.balancing.problem import Player
from tests.teamgen.balancing.examples import rated


def causes_of(problem):
    return explain(problem, split(problem, seed="1").assignment, seed="1", is_fairest=True)


def asking(problem, player, friend):
    players = list(problem.players)
    players[player] = replace(players[player], friends=(friend,))
    problem = replace(problem, players=tuple(players))
    drawn = split(problem, seed="1").assignment
    return explain_request(problem, drawn, Request(player, RequestKind.FRIEND, friend), seed="1")


def test_a_very_even_gap_needs_no_explanation():
    assert causes_of(rated([1, 2, 3, 4], 2)) == ()


def test_a_player_far_above_the_rest_is_named():
    (cause,) = causes_of(rated([5, 4, 60, 5, 4, 6, 5, 4, 5], 3))
    assert (cause.kind, cause.players) == (CauseKind.FAR_ABOVE, (2,))
    assert cause.gap < 1


def test_the_last_of_a_handful_of_players_is_not_called_far_weaker():
    assert CauseKind.FAR_BELOW not in [cause.kind for cause in causes_of(rated([9, 8, 5, 1], 2))]


def test_locks_that_stack_a_team_are_named_and_innocent_ones_are_not():
    problem = rated([9, 9, 9, 5, 5, 5, 1, 1, 1], 3, Lock(0, 1), Lock(1, 1), Lock(2, 1), Lock(3, 0))
    (cause,) = causes_of(problem)
    assert (cause.kind, cause.players, cause.number, cause.gap) == (CauseKind.LOCKS, (0, 1, 2), 1, 0)


def test_a_switch_that_costs_points_is_named():
    problem = Problem((Player(90, gender=1), Player(10, gender=1), Player(50, gender=2), Player(51, gender=2)), 2)
    assert (CauseKind.GENDER, 0.5) in [(cause.kind, cause.gap) for cause in causes_of(problem)]


def test_line_ups_made_by_hand_are_compared_with_a_fresh_draw():
    (cause,) = explain(rated([1, 2, 3, 4], 2), (0, 0, 1, 1), seed="1")
    assert (cause.kind, cause.gap) == (CauseKind.LINE_UPS, 0)


def test_a_request_that_would_raise_the_gap_shows_by_how_much():
    cost = asking(rated([9, 9, 1, 1], 2), 0, 1)
    assert (cost.possible, cost.gap_now, cost.gap, cost.more_without_a_friend) == (True, 0, 8, -1)


def test_a_request_against_a_rule_names_the_rule():
    cost = asking(rated([1] * 6, 2, Together((4, 5)), Apart((1, 2)), Together((0, 2))), 0, 1)
    assert (cost.possible, cost.blocked_by) == (False, (1, 2))


def test_a_request_that_would_overfill_a_team_names_the_groups():
    cost = asking(rated([1] * 9, 3, Together((0, 2)), Together((6, 7)), Together((1, 3))), 0, 1)
    assert (cost.possible, cost.blocked_by) == (False, (0, 2))


def test_ratings_that_divide_badly_are_blamed_only_after_every_suspect_is_tried():
    problem = rated([1, 2, 4, 6], 2, Apart((0, 1)), very_even=0)
    assert [cause.kind for cause in causes_of(problem)] == [CauseKind.RATINGS]
    assert explain(problem, split(problem, seed="1").assignment, seed="1", is_fairest=True, draws=0) == ()


def test_a_rule_that_was_set_aside_is_not_blamed_for_a_request():
    problem = rated([1] * 6, 2, Apart((3, 4, 5)))
    drawn = split(problem, seed="1", break_rules=True).assignment
    assert explain_request(problem, drawn, Request(0, RequestKind.FRIEND, 1), seed="1").possible
