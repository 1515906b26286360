import random
from collections import Counter
from dataclasses import replace

import pytest

from teamgen.balancing import (
    NOT_PLACED,
    Apart,
    Cover,
    Goals,
    Lock,
    Method,
    NoteKind,
    Player,
    Problem,
    RulesConflictError,
    Tier,
    Together,
    breaches,
    fill_tiers,
    measure,
    notes_on,
    repair,
    split,
    suggest,
    tiers_in,
)

OUT = NOT_PLACED
EXCEPTIONS = {NoteKind.TIER_BY_LOCK, NoteKind.TIER_BY_HAND, NoteKind.TIER_BY_GROUP, NoteKind.TIER_AS_BEFORE}
KNOCK_ON = {NoteKind.MOVED_UP, NoteKind.MOVED_DOWN}


def ladder(count, *tiers, rules=(), **changes):
    """Player 0 is the strongest. `changes` has fields by player, as in `p3={"role": 0}`."""
    players = tuple(replace(Player(100 - at), **changes.get(f"p{at}", {})) for at in range(count))
    return Problem(players, sum(tier.team_count for tier in tiers), rules=tuple(rules), tiers=tiers)


def filled(problem, seed="1"):
    return list(fill_tiers(problem, seed=seed))


def noted(result):
    return {(note.kind, note.players, note.tier) for note in result.notes}


def any_problem(seed):
    chance = random.Random(seed)
    places = chance.choice([(), ((0, 1),)])
    tiers = [Tier(chance.randint(1, 2), chance.randint(3, 5), places) for _ in range(chance.randint(1, 3))]
    count = sum(tier.team_count * tier.team_size for tier in tiers) + chance.randint(8, 12)
    tiers += [Tier(2)] * chance.randint(0, 1)
    players = [Player(chance.randint(1, 20), role=0 if chance.random() < 0.15 else None) for _ in range(count)]
    a, b, c, d, locked, by_hand = chance.sample(range(count), 6)
    players[by_hand] = replace(players[by_hand], tier=chance.choice([0, OUT]))
    teams = sum(tier.team_count for tier in tiers)
    rules = [Together((a, b)), Together((c, d)), Lock(locked, chance.randrange(teams))]
    return Problem(tuple(players), teams, rules=tuple(rules[: chance.randint(0, 3)]), tiers=tuple(tiers))


@pytest.mark.parametrize("seed", range(60))
def test_everyone_is_placed_once_and_nobody_is_below_a_weaker_player_without_a_reason(seed):
    problem = any_problem(seed)
    try:
        result = split(problem, seed=str(seed), method=Method.SNAKE)
    except RulesConflictError:
        result = split(problem, seed=str(seed), method=Method.SNAKE, break_rules=True)
    else:
        assert breaches(problem, result.assignment) == ()
    figures, tier_of = measure(problem, result.assignment), tiers_in(problem, result.assignment)
    left_out = [player for player, team in enumerate(result.assignment) if team == OUT]
    assert sorted([*left_out, *(p for team in figures.teams for p in team.players)]) == list(range(len(tier_of)))
    assert figures.missized_teams == ()
    excused = {player for note in result.notes if note.kind in EXCEPTIONS for player in note.players}
    named = excused | {player for note in result.notes if note.kind in KNOCK_ON for player in note.players}
    assert not any(note.kind is NoteKind.TIER_AS_BEFORE for note in result.notes)
    for strong, one in enumerate(problem.players):
        for weak, other in enumerate(problem.players):
            is_one_kind = one.role == other.role or not problem.tiers[0].places
            if is_one_kind and one.rating > other.rating and tier_of[strong] > tier_of[weak]:
                assert {strong, weak} & named


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("seed", range(4))
def test_one_tier_that_takes_everybody_is_a_plain_draw(method, seed):
    chance = random.Random(seed)
    players = tuple(
        Player(chance.randint(1, 50), gender=chance.randint(1, 2), friends=(0,) * (at == 5)) for at in range(11)
    )
    plain = Problem(players, 3, rules=(Together((1, 2)), Apart((3, 4)), Lock(6, 2)))
    tiered = replace(plain, tiers=(Tier(3),))
    one, other = (split(problem, seed="x", method=method) for problem in (plain, tiered))
    assert (one.assignment, one.proven) == (other.assignment, other.proven)
    assert measure(plain, one.assignment) == replace(measure(tiered, other.assignment), tiers=())


def test_a_role_with_places_is_ranked_by_itself_and_takes_no_other_place():
    tiers = [Tier(1, 3, ((0, 1),))] * 2
    keepers = {name: {"role": 0} for name in ("p0", "p1", "p2")}
    assert filled(ladder(8, *tiers, **keepers)) == [0, 1, OUT, 0, 0, 1, 1, OUT]


def test_others_fill_in_for_a_role_that_is_short_and_a_note_says_so():
    problem = ladder(7, *[Tier(1, 3, ((0, 1),))] * 2, p6={"role": 0})
    assert filled(problem) == [0, 0, 1, 1, 1, OUT, 0]
    assert noted(split(problem, seed="1")) == {(NoteKind.ROLE_SHORT, (), 1)}


def test_a_group_goes_with_its_weakest_and_the_next_player_moves_up():
    problem = ladder(6, Tier(1, 2), Tier(1, 4), rules=[Together((0, 4))])
    assert filled(problem) == [1, 0, 0, 1, 1, 1]
    assert noted(split(problem, seed="1")) == {(NoteKind.TIER_BY_GROUP, (0,), 1), (NoteKind.MOVED_UP, (2,), 0)}


def test_a_group_follows_a_lock_and_whoever_makes_room_is_named():
    problem = ladder(6, Tier(1, 3), rules=[Together((4, 5)), Lock(5, 0)])
    assert filled(problem) == [0, OUT, OUT, OUT, 0, 0]
    assert noted(split(problem, seed="1")) == {
        (NoteKind.TIER_BY_LOCK, (5,), 0),
        (NoteKind.TIER_BY_GROUP, (4,), 0),
        (NoteKind.MOVED_DOWN, (1, 2), OUT),
    }


def test_a_group_that_is_tied_to_two_tiers_is_a_conflict():
    problem = ladder(4, Tier(1, 2), Tier(1, 2), rules=[Apart((0, 3)), Together((0, 1))], p0={"tier": 0}, p1={"tier": 1})
    with pytest.raises(RulesConflictError) as raised:
        split(problem, seed="1")
    assert raised.value.rules == (1,)
    assert (NoteKind.RULES_SET_ASIDE, (), None) in noted(split(problem, seed="1", break_rules=True))


def test_a_keep_apart_rule_sends_nobody_down():
    problem = ladder(6, Tier(2, 2), Tier(1, 2), rules=[Apart((0, 1)), Apart((4, 5))])
    with pytest.raises(RulesConflictError) as raised:
        split(problem, seed="1")
    assert (raised.value.rules, raised.value.tier) == ((1,), 1)


def test_the_seed_decides_a_tie_unless_the_places_are_held():
    problem = ladder(4, Tier(1, 2), p2={"rating": 99})
    outcomes = Counter(tuple(filled(problem, str(seed))) for seed in range(40))
    assert set(outcomes) == {(0, 0, OUT, OUT), (0, OUT, 0, OUT)}
    assert min(outcomes.values()) > 10
    for held in outcomes:
        assert {fill_tiers(problem, seed=str(seed), held=held) for seed in range(10)} == {held}
    assert noted(split(problem, seed="1")) == {(NoteKind.TIED_AT_A_LINE, (1, 2), 0)}


def test_the_gap_is_the_widest_within_one_tier():
    problem = ladder(9, Tier(2, 2), Tier(2, 2))
    figures = measure(problem, (0, 1, 1, 0, 2, 2, 3, 3, OUT))
    assert (figures.gap, [tier.gap for tier in figures.tiers]) == (2, [0, 2])


def test_two_friends_who_are_both_not_placed_have_not_got_their_wish():
    problem = ladder(4, Tier(1, 2), p2={"friends": (3,)})
    assert [granted for _request, granted in measure(problem, (0, 0, OUT, OUT)).requests] == [False]


def test_a_suggestion_stays_within_its_tier():
    problem = ladder(9, Tier(2, 2), Tier(2, 2))
    before = (0, 1, 1, 0, 2, 2, 3, 3, OUT)
    found = suggest(problem, before)
    assert found[0].gap == 0
    assert {tiers_in(problem, each.assignment) for each in found} == {tiers_in(problem, before)}


def test_a_free_place_goes_down_the_line_and_a_newcomer_puts_nobody_out():
    problem = ladder(6, Tier(1, 2), Tier(1, 2))
    nobody, chain = repair(problem, [0, 1, 1, OUT, OUT, OUT], seed="1")
    assert (nobody.moved, nobody.is_enough) == ((), False)
    assert (chain.assignment, chain.moved, chain.is_enough) == ((0, 0, 1, 1, OUT, OUT), (1, 3), True)
    [only] = repair(problem, [None, 0, 0, 1, 1, OUT], seed="1")
    assert only.assignment == (OUT, 0, 0, 1, 1, OUT)
    assert (NoteKind.TIER_AS_BEFORE, (0,)) in {(note.kind, note.players) for note in notes_on(problem, only.assignment)}


@pytest.mark.parametrize("seed", range(8))
def test_late_changes_move_nobody_down(seed):
    whole = replace(any_problem(seed), rules=())
    before = list(split(whole, seed="1", method=Method.SNAKE).assignment)
    leaver = before.index(0)
    problem = replace(whole, players=whole.players[:leaver] + whole.players[leaver + 1 :])
    del before[leaver]
    choices = repair(problem, before, seed="1")
    assert choices[0].moved == ()
    assert sum(choice.is_enough for choice in choices) == 1
    for choice in choices:
        assert all(map(int.__le__, tiers_in(problem, choice.assignment), tiers_in(problem, before)))
    assert choices[-1].assignment.count(0) == problem.tiers[0].team_size


def test_a_group_is_not_passed_over_for_places_that_no_keeper_is_there_to_take():
    problem = ladder(8, Tier(2, 2, ((0, 1),)), rules=[Together((2, 3))], p0={"role": 1})
    assert filled(problem) == [0, 0, 0, 0, OUT, OUT, OUT, OUT]


def test_a_keeper_who_joins_late_does_not_put_out_the_player_who_filled_in():
    problem = ladder(3, Tier(1, 2, ((0, 1),)), p0={"role": 0})
    assert [choice.assignment for choice in repair(problem, [None, 0, 0], seed="1")] == [(OUT, 0, 0)]


def test_a_keepers_free_place_goes_to_the_next_keeper():
    problem = ladder(3, Tier(1, 2, ((0, 1),)), p2={"role": 0})
    assert repair(problem, [0, OUT, OUT], seed="1")[-1].assignment == (0, OUT, 0)


def test_an_empty_tier_can_be_measured_where_roles_are_to_be_covered():
    problem = replace(ladder(4, Tier(2, 1), Tier(2, 1)), goals=Goals(cover=(Cover((0, 1), 1),)))
    assert measure(problem, (0, 1, OUT, OUT)).missized_teams == (2, 3)
