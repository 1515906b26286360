"""Seeded drafts with every kind of rule, checked against what is counted here and against trying every ending."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from teamgen.balancing import (
    NOT_PLACED,
    Apart,
    DraftLog,
    DraftPlan,
    DraftState,
    KeepOff,
    Limit,
    Lock,
    OverfullError,
    Player,
    Problem,
    Reservation,
    Step,
    Tier,
    Together,
    Way,
    finish_draft,
    judge,
    order_by_lot,
    usual_sizes,
    workable,
)


def some_draft(seed, *, most_players=16, lapse=None):
    """Tried until its rules can hold."""
    chance = random.Random(seed)
    while True:
        teams = chance.randint(2, min(4, most_players // 3 + 1))
        count = chance.randint(2 * teams, most_players)
        some = iter(chance.sample(range(count), count) * 3)
        rules = [Together((next(some), next(some))) for _ in range(chance.randint(0, 2))]
        rules += [Apart(tuple(chance.sample(range(count), chance.randint(2, teams)))) for _ in range(2)]
        rules += [KeepOff(next(some), (chance.randrange(teams),))]
        tied = chance.sample(range(count), 4)
        rules += [Lock(player, chance.randrange(teams)) for player in tied[: chance.randint(0, 2)]]
        reserved = [
            Reservation(p, chance.randrange(teams), chance.randint(1, 4)) for p in tied[2 : chance.randint(2, 4)]
        ]
        size = chance.randint(2, count // teams)
        tiers = chance.choice([(), (), (Tier(teams, size),), (Tier(teams, size), Tier(1))])
        if len(tiers) == 2 and size * teams == count:
            continue
        players = tuple(Player(chance.randint(1, 99)) for _ in range(count))
        problem = Problem(players, teams + (len(tiers) == 2), rules=tuple(rules), tiers=tiers)
        order, snake = order_by_lot(teams, str(seed)), chance.random() < 0.5
        old = tuple(sorted(chance.sample(range(count), count // 2)))
        plan = DraftPlan(
            order,
            usual_sizes(problem, order, snake=snake),
            snake,
            tuple(reserved),
            chance.random() < 0.5 if lapse is None else lapse,
            (Limit(old, -(-len(old) // teams)),),
            (next(some),),
        )
        try:
            plan, obstacles = workable(problem, plan)
        except OverfullError:
            continue
        if not obstacles:
            return problem, plan


def keeps_everything(problem, plan, teams):
    """`teams` is by player, with None for the undrafted."""
    counts = Counter(teams)
    # The engine, when it finishes, chooses for itself which teams are the larger.
    holds = [sorted(counts[team] for team in plan.order) == sorted(plan.sizes)]
    holds += [teams[each.player] == each.team for each in plan.reservations]
    holds += [teams[player] is not None for player in plan.required]
    for limit in plan.limits:
        holds += [sum(teams[p] == team for p in limit.players) <= limit.most for team in plan.order]
    for rule in problem.rules:
        if isinstance(rule, Lock):
            holds.append(teams[rule.player] == rule.team)
        elif isinstance(rule, KeepOff):
            holds.append(teams[rule.player] not in rule.teams)
        elif isinstance(rule, Apart):
            drafted = [teams[player] for player in rule.players if teams[player] is not None]
            holds.append(len(set(drafted)) == len(drafted))
        elif not plan.options_lapse:
            holds.append(len({teams[player] for player in rule.players}) == 1)
    return all(holds)


def drafted_in(assignment, plan):
    return [team if team < len(plan.order) else None for team in assignment]


def play(problem, plan, chance, picks=999, overrule=False):
    state, steps = DraftState(problem, DraftLog(plan)), []
    while state.turn and len(steps) < picks:
        rulings = (judge(state, Step(player)) for player in chance.sample(state.available, len(state.available)))
        # Raises if the team has no allowed pick.
        steps.append(next(each for each in rulings if overrule or not each.obstacles).step)
        state.apply(steps[-1])
    return state, DraftLog(plan, tuple(steps))


@pytest.mark.parametrize("seed", range(120))
def test_any_allowed_picks_can_be_completed_within_the_rules(seed):
    problem, plan = some_draft(seed)
    chance = random.Random(seed)
    state, log = play(problem, plan, chance, picks=chance.choice([0, 1, 3, 5, 999, 999]))
    assignment = finish_draft(problem, log, seed="1").assignment
    assert keeps_everything(problem, plan, drafted_in(assignment, plan))
    assert {player: assignment[player] for player in state.seats} == state.seats
    assert (NOT_PLACED in assignment) == (len(problem.tiers) == 1 and sum(plan.sizes) < len(assignment))


@pytest.mark.parametrize("seed", range(40))
def test_a_pick_is_refused_exactly_when_no_ending_keeps_the_rules(seed):
    problem, plan = some_draft(seed, most_players=8, lapse=False)
    places = [team for team, size in enumerate(plan.sizes) for _ in range(size)]
    places += [None] * (len(problem.players) - len(places))
    endings = [each for each in set(permutations(places)) if keeps_everything(problem, plan, each)]
    for picks in range(4):
        state, _log = play(problem, plan, random.Random(seed), picks)
        for player in state.available if state.turn else ():
            seats = state.seats | {player: state.turn.team}
            can_end = any(all(each[p] == team for p, team in seats.items()) for each in endings)
            assert bool(judge(state, Step(player)).obstacles) != can_end


@pytest.mark.parametrize("seed", range(80))
def test_turns_follow_the_order_and_a_team_with_keepers_picks_fewer(seed):
    problem, plan = some_draft(seed)
    state, log = play(problem, plan, random.Random(seed))
    reserved = {each.player: each for each in plan.reservations}
    kept = Counter(rule.team for rule in problem.rules if isinstance(rule, Lock) and rule.player not in reserved)
    expected = [
        (number, team)
        for number in range(1, 20)
        for team in (reversed(plan.order) if plan.snake and number % 2 == 0 else plan.order)
        if number + kept[team] <= plan.sizes[team]
    ]
    assert [(each.turn.round, each.turn.team) for each in state.taken] == expected
    assert all(state.seats[each.player] == each.turn.team for each in state.taken)
    assert len({each.player for each in state.taken}) == len(expected)
    for each in state.taken:
        if each.player in reserved and each.way is not Way.PARTNER:
            own = sum(other.team == each.turn.team for other in plan.reservations)
            assert each.turn.round <= max(reserved[each.player].by_round, own)
    assert DraftState(problem, log).taken == state.taken


@pytest.mark.parametrize("seed", range(60))
def test_a_draft_still_ends_in_full_teams_whatever_is_overruled_or_traded(seed):
    problem, plan = some_draft(seed)
    chance = random.Random(seed)
    state, log = play(problem, plan, chance, picks=chance.randint(2, 12), overrule=True)
    one, other = min(state.seats), max(state.seats)
    if state.seats[one] != state.seats[other]:
        trade = judge(state, Step(one, other)).step
        state.apply(trade)
        log = replace(log, steps=(*log.steps, trade))
    assignment = finish_draft(problem, log, seed="1").assignment
    assert sorted(assignment.count(team) for team in plan.order) == sorted(plan.sizes)
    assert {player: assignment[player] for player in state.seats} == state.seats


def siblings(*, lapse):
    problem = Problem(tuple(Player(n) for n in range(8)), 2, rules=(Together((0, 1)),))
    state = DraftState(problem, DraftLog(DraftPlan((0, 1), (4, 4), snake=False, options_lapse=lapse)))
    state.apply(judge(state, Step(0)).step)
    return state


def test_a_partner_comes_along_and_uses_the_next_turn():
    state = siblings(lapse=False)
    assert state.seats == {0: 0, 1: 0}
    state.apply(Step(5))
    assert (state.taken[-1].player, state.taken[-1].turn.round, state.taken[-1].way) == (1, 2, Way.PARTNER)
    assert state.turn.team == 1


def test_an_option_is_held_for_one_turn_and_then_lapses():
    state = siblings(lapse=True)
    assert judge(state, Step(1)).obstacles
    state.apply(judge(state, Step(5)).step)
    assert not judge(state, Step(1)).obstacles
    passed_over = judge(state, Step(6))
    assert not passed_over.obstacles
    state.apply(passed_over.step)
    assert state.turn.team == 1
    assert not judge(state, Step(1)).obstacles


def test_two_children_of_one_coach_are_both_taken_by_their_round():
    plan = DraftPlan((0, 1), (5, 5), reservations=(Reservation(0, 0, 3), Reservation(1, 0, 3)))
    state, _log = play(Problem(tuple(Player(n) for n in range(10)), 2), plan, random.Random(5))
    assert max(each.turn.round for each in state.taken if each.player in (0, 1)) == 3
