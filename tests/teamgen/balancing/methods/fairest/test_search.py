import hashlib
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from benchmarks.balancing_rosters import ELO, Shape, roster
from teamgen.balancing import KeepOff, Lock, Problem, line_ups
from teamgen.balancing.fairness import rank
from teamgen.balancing.goal_kinds import gap
from teamgen.balancing.methods.fairest import pursuit
from teamgen.balancing.problem import Goals, Measure, Player
from tests.teamgen.balancing.examples import is_valid, league, rated
from tests.teamgen.balancing.methods.fairest.searches import fairest, with_every_goal

TRYOUT = Shape("tryout", 60, 5, genders=True, roles=(15, 6), together=(3, 2, 2, 2), apart=(5, 2), locks=3)


def asking(problem, **requests):
    """Gives each player the requests that these functions of their position return."""
    players = (replace(p, **{k: ask(i) for k, ask in requests.items()}) for i, p in enumerate(problem.players))
    return replace(problem, players=tuple(players))


def test_a_tryout_is_even_in_every_way_and_proven_by_the_bound():
    problem = roster(TRYOUT, 1)
    found, proven = fairest(problem)
    figures = rank(problem, found)
    assert (figures.heads, figures.levels) == (0, 0)
    assert figures.gap == Fraction(sum(player.rating for player in problem.players) % 5 > 0, 12)
    assert proven


def test_a_search_that_is_cut_short_claims_no_proof():
    problem, start = league(1, 120, 12)
    assert fairest(problem, starts=[start], effort=0) == (start, False)


@pytest.mark.parametrize("seed", range(12))
def test_every_rule_holds_and_the_start_is_bettered_with_every_goal_in_play(seed):
    rng = random.Random(seed)
    problem, start = league(seed, rng.randint(45, 90), rng.randint(2, 14), locks=rng.randint(1, 8))
    kept_off = tuple(KeepOff(player, ((start[player] + 1) % problem.team_count,)) for player in range(10))
    problem = with_every_goal(replace(problem, rules=problem.rules + kept_off), seed)
    found, _ = fairest(problem, starts=[start], effort=0.05)
    assert is_valid(problem, found)
    assert rank(problem, found) < rank(problem, start)


def test_a_smaller_last_team_gets_its_share_and_the_same_average():
    players = tuple(Player(rating % 10, gender=1 + rating % 3 // 2) for rating in range(63))
    problem = Problem(players, 4, team_size=18)
    found, _ = fairest(problem)
    assert Counter(found) == {0: 18, 1: 18, 2: 18, 3: 9}
    assert Counter(team for team, p in zip(found, players, strict=True) if p.gender == 2) == {0: 6, 1: 6, 2: 6, 3: 3}
    assert rank(problem, found).beyond_very_even == 0


def test_friends_coaches_and_aversions_are_all_granted_where_they_can_be():
    problem = asking(
        rated([position // 6 for position in range(72)], 6, goals=Goals(levels=False)),
        friends=lambda i: ((i + 18) % 72,) if i % 2 else (),
        wanted_teams=lambda i: (i,) if i < 6 else (),
        not_with=lambda i: (i + 1,) if i % 5 == 0 else (),
    )
    figures = rank(problem, fairest(problem)[0])
    assert (figures.beyond_very_even, figures.requests) == (0, 0)


def test_five_criteria_and_the_rating_are_all_very_even():
    problem = roster(Shape("criteria", 96, 8, genders=True, criteria=5), 1)
    found, _ = fairest(problem, effort=0.3)
    assert rank(problem, found).beyond_very_even == 0
    assert all(gap(measure.values, found) < 20 for measure in problem.goals.measures)


def test_a_measure_with_blanks_is_evened_out_in_teams_too_large_for_exact_averages():
    rng = random.Random(1)
    ages = Measure(tuple(rng.choice([None, rng.randrange(10**6)]) for _ in range(300)), Fraction(2000))
    found, _ = fairest(rated([0] * 300, 3, goals=Goals(measures=(ages,))))
    assert gap(ages.values, found) <= 2000


def test_nobody_is_the_only_girl():
    players = tuple(Player(position % 7, gender=1 if position < 9 else 2) for position in range(80))
    found, _ = fairest(Problem(players, 8, goals=Goals(nobody_alone=True)), effort=0.2)
    assert 1 not in Counter(found[:9]).values()


def test_last_weeks_teammates_all_part():
    last_week = tuple(tuple(range(start, start + 7)) for start in range(0, 49, 7))
    found, proven = fairest(rated([1] * 49, 7, goals=Goals(mix_up=last_week)))
    assert len({(position // 7, team) for position, team in enumerate(found)}) == 49
    assert proven


def test_another_split_of_a_large_draw_is_new_and_as_fair():
    problem = roster(TRYOUT, 1)
    first, _ = fairest(problem)
    other, proven = fairest(problem, starts=[first], avoid=[first])
    assert line_ups(other) != line_ups(first)
    assert rank(problem, other) == rank(problem, first)
    assert proven


def test_with_everyone_locked_the_one_split_is_proven():
    assert fairest(rated([1, 2, 3, 4], 2, *(Lock(p, p // 2) for p in range(4)))) == ((0, 0, 1, 1), True)


@pytest.mark.parametrize("teams", [2, 499])
def test_the_largest_draws_with_the_widest_ratings_do_not_overflow(teams):
    rng = random.Random(teams)
    problem = rated([rng.choice([0, 10**6, rng.randrange(10**6)]) for _ in range(4999)], teams)
    start = tuple(position % teams for position in range(4999))
    found, _ = fairest(problem, starts=[start], effort=0.05)
    assert rank(problem, found).gap < rank(problem, start).gap / 2


def test_progress_only_rises():
    seen = []
    fairest(roster(Shape("fours", 200, 50), 1), effort=0.05, progress=seen.append)
    assert seen == sorted(set(seen))
    assert 0 < seen[0] < seen[-1] <= 1


def test_one_seed_gives_these_teams_on_every_machine():
    """If a change to the search alters this, raise ENGINE_VERSION with it."""
    problem, start = league(7, 80, 6, locks=4)
    problem = asking(problem, friends=lambda i: ((i * 7 + 3) % 80,) if i % 3 == 0 else ())
    splits = [fairest(problem, seed, starts=[start], effort=0.1)[0] for seed in ("1", "2")]
    assert splits[0] != splits[1]
    assert hashlib.sha256(repr(splits).encode()).hexdigest()[:16] == "f320deb1426abb75"


def test_regrouping_closes_a_gap_that_exchanges_between_two_teams_leave(monkeypatch):
    problem = roster(Shape("fives", 60, 12, ELO, roles=(12,)), 3)
    found, proven = fairest(problem)
    assert (is_valid(problem, found), proven) == (True, True)
    monkeypatch.setattr(pursuit, "can_regroup", lambda best, share: False)
    assert rank(problem, fairest(problem)[0]).gap > rank(problem, found).gap


def test_levels_are_evened_out_although_five_criteria_must_stay_very_even():
    problem = roster(Shape("criteria", 96, 8, genders=True, roles=(10,), together=(2,) * 6, locks=8, criteria=5), 2)
    assert not any(rank(problem, fairest(problem)[0]).worth_a_move)


@pytest.mark.parametrize("seed", range(8))
def test_regrouping_keeps_every_rule_where_locks_let_any_team_be_the_larger(seed, monkeypatch):
    problem, start = league(seed, 52 + seed, 10, locks=4)
    problem = with_every_goal(problem, seed) if seed % 2 else replace(problem, goals=Goals(totals=seed % 4 == 0))
    monkeypatch.setattr(pursuit, "can_regroup", lambda best, share: all(goal.exact for goal in best.goals))
    found, _ = fairest(problem, starts=[start], effort=0.1)
    assert is_valid(problem, found)
    assert rank(problem, found) < rank(problem, start)
