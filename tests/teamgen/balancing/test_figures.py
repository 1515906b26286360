from fractions import Fraction

from teamgen.balancing import Apart, Breach, KeepOff, Lock, Problem, Request, RequestKind, Together, Verdict, measure
from teamgen.balancing.fairness import level_groups, rank, shares, very_even
from teamgen.balancing.problem import Goals, Measure, Player
from tests.teamgen.balancing.examples import rated

TEN = (10, 9, 9, 9, 9, 8, 7, 6, 6, 3)
HALVES = (0, 0, 0, 0, 0, 1, 1, 1, 1, 1)


def test_figures_of_a_lopsided_split():
    figures = measure(rated(TEN, 2), HALVES)
    assert [(t.total, t.average, t.weakest, t.strongest) for t in figures.teams] == [
        (46, Fraction(46, 5), 9, 10),
        (30, 6, 3, 8),
    ]
    assert (figures.gap, figures.snake_gap, figures.verdict) == (Fraction(16, 5), Fraction(4, 5), Verdict.UNEVEN)


def test_very_even_is_one_step_in_a_total_or_two_per_cent_of_the_range():
    assert very_even(rated(TEN, 2)) == Fraction(1, 5)
    assert very_even(rated([0, 1, 50, 1000], 2)) == 20
    assert very_even(rated([5, 15, 35, 35, 5], 2)) == 5
    assert very_even(rated(TEN, 2, very_even=Fraction(2))) == 2


def test_a_gap_exactly_on_the_mark_is_very_even():
    assert measure(rated([1, 1, 1, 2], 2), (0, 0, 1, 1)).verdict is Verdict.VERY_EVEN


def test_without_ratings_there_are_no_figures():
    figures = measure(Problem((Player(scored=False),) * 4, 2), (0, 0, 1, 1))
    assert (figures.gap, figures.snake_gap, figures.verdict, figures.teams[0].total) == (None, None, None, None)


def test_an_emptied_team_is_missized_and_has_no_average():
    figures = measure(rated([1, 2, 3], 3), (0, 0, 1))
    assert (figures.missized_teams, figures.teams[2].average, figures.gap) == ((0, 2), None, Fraction(3, 2))


def test_broken_rules_name_the_players_to_mark():
    rules = Together((0, 9)), Apart((1, 2, 8)), Lock(3, 1), KeepOff(4, (0,)), Lock(5, 1), Together((6, 7))
    assert measure(rated(TEN, 2, *rules), HALVES).broken == (
        Breach(0, (0, 9)),
        Breach(1, (1, 2)),
        Breach(2, (3,)),
        Breach(3, (4,)),
    )


def test_an_oversized_group_is_broken_only_in_more_parts_than_it_needs():
    problem = rated(range(6), 3, Together((0, 1, 2)))
    assert not measure(problem, (0, 0, 1, 1, 2, 2)).broken
    assert measure(problem, (0, 1, 2, 0, 1, 2)).broken


def test_only_some_teams_are_the_larger_ones_for_an_oversized_group():
    assert not measure(rated(range(4), 3, Together((0, 1, 2, 3))), (0, 0, 1, 2)).broken


def test_an_oversized_group_is_not_broken_by_parts_that_other_rules_force():
    group, in_three = Together((0, 1, 2)), (0, 1, 2, 0, 1, 2)
    own_locks, others_locks = ([Lock(first + team, team) for team in range(3)] for first in (0, 3))
    for rules in (own_locks, others_locks, [Apart((0, 1, 2))]):
        assert not measure(rated(range(6), 3, group, *rules), in_three).broken
    assert measure(rated(range(6), 3, group, *own_locks[:2]), in_three).broken


def test_every_request_is_listed_and_one_friend_is_enough():
    players = Player(friends=(1, 2)), Player(not_with=(0,)), Player(wanted_teams=(1,)), Player()
    problem, assignment = Problem(players, 2), (0, 0, 1, 1)
    assert measure(problem, assignment).requests == (
        (Request(0, RequestKind.FRIEND, 1), True),
        (Request(0, RequestKind.FRIEND, 2), False),
        (Request(1, RequestKind.NOT_WITH, 0), False),
        (Request(2, RequestKind.TEAM, 1), True),
    )
    assert rank(problem, assignment).requests == 1


def test_by_team_size_shares_follow_the_sizes():
    assert shares(rated(TEN, 3, team_size=4), 5) == [(2, 2), (2, 2), (1, 1)]
    assert shares(rated(TEN, 3), 5) == [(1, 2)] * 3


def test_levels_are_the_strongest_and_weakest_with_ties_and_the_not_scored():
    problem = Problem((*map(Player, TEN), Player(8, scored=False)), 2)
    assert level_groups(problem) == [(0, 1, 2, 3, 4), (7, 8, 9), (10,)]
    assert level_groups(rated([1, 2, 1, 3], 2)) == [(0, 2), (1,), (3,)]


def test_nobody_alone_takes_the_place_of_the_even_spread():
    players = tuple(Player(gender=gender) for gender in (1, 1, 2, 2, 2, 2, 2, 0))
    apart, together = (0, 1, 0, 0, 0, 1, 1, 1), (0, 0, 0, 0, 1, 1, 1, 1)
    usual, kinder = Problem(players, 2), Problem(players, 2, goals=Goals(nobody_alone=True))
    assert (rank(usual, apart).heads, rank(usual, together).heads) == (0, 2)
    assert (rank(kinder, apart).heads, rank(kinder, together).heads) == (2, 0)


def test_a_further_measure_counts_only_players_who_have_it():
    goals = Goals(measures=(Measure((10, None, 2, 4), Fraction(2)),), mix_up=((0, 1, 2),))
    problem, assignment = rated([1] * 4, 2, goals=goals), (0, 0, 1, 1)
    assert measure(problem, assignment).measure_gaps == (7,)
    assert (rank(problem, assignment).measures, rank(problem, assignment).repeats) == (Fraction(5, 2), 1)
