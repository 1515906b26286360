import random
from dataclasses import replace
from decimal import Decimal
from statistics import fmean

import numpy as np
import pytest

from benchmarks.groups import BOTH, PLANS, SCHEME, Plan, error, hold_tryout, measure
from benchmarks.ratings import WEIGHTS
from tryouts.rating.group_fit import Outing
from tryouts.rating.group_model import NO_GROUP, Cards, GroupModel, Guess
from tryouts.rating.regrouping import regrouping
from tryouts.rating.scoring import Cell, Corrections, Scoring


def scoring_of(cells, corrections=BOTH, **scheme):
    return Scoring(cells, replace(SCHEME, corrections=corrections, **scheme))


@pytest.mark.parametrize(
    ("plan", "at_most", "is_suggested"),
    [(PLANS[0], 0.6, True), (PLANS[2], 1, False), (PLANS[3], 0.6, True), (PLANS[4], 1, False), (PLANS[5], 1, False)],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_correction_helps_where_it_should_and_the_stated_error_is_the_real_one(plan, at_most, is_suggested):
    rng = random.Random(2)
    runs = [measure(rng, plan) for _ in range(6)]
    plain, stated_plain, corrected, stated, suggested = map(fmean, zip(*runs, strict=True))
    assert corrected <= at_most * plain
    assert stated_plain == pytest.approx(plain, rel=0.2)
    assert stated == pytest.approx(corrected, rel=0.2)
    assert suggested == is_suggested


def test_the_small_matrices_give_what_the_whole_covariance_does():
    rng = np.random.default_rng(1)
    players, firsts = np.tile(np.arange(12), 3), np.arange(12) // 6
    groups = np.concatenate([firsts, 2 + np.arange(12) % 2, np.full(12, NO_GROUP)])
    cards = Cards(players, rng.permutation(36) % 3, groups, rng.normal(size=36), firsts)
    guess = Guess(share=0.7, first_groups=0.5, levels=3.0, leans=0.8)

    in_group = (groups[:, None] == np.arange(4)).astype(float)
    members = np.eye(12)[players].T @ in_group
    shifts = -guess.share * (members / members.sum(axis=0) - 1 / 12).T
    levels = guess.levels * (np.eye(12) + guess.first_groups * (firsts[:, None] == firsts))
    design, judges = np.eye(12)[players] + in_group @ shifts, np.eye(3)[cards.evaluators]
    whole = np.eye(36) + design @ levels @ design.T + guess.leans * judges @ judges.T + 1e4
    weighed = np.linalg.solve(whole, cards.means)

    model = GroupModel(cards)
    expected = np.concatenate([guess.leans * judges.T @ weighed, shifts @ levels @ design.T @ weighed])
    assert model.effects(guess).means == pytest.approx(expected, abs=1e-6)
    assert model.likelihood(guess) == pytest.approx(
        -(np.linalg.slogdet(whole)[1] + 35 * np.log(cards.means @ weighed)) / 2
    )


def test_the_order_of_the_cards_does_not_matter():
    rng = random.Random(3)
    _, cells = hold_tryout(rng, Plan("", 0.8, players=32))
    fit = scoring_of(cells).fit
    again = scoring_of(rng.sample(cells, len(cells))).fit
    assert any(fit.shifts.values())
    assert (again.shifts, again.leans) == (fit.shifts, fit.leans)


def test_groups_that_nobody_left_are_not_corrected():
    _, cells = hold_tryout(random.Random(4), Plan("", 1, begins_sorted=True, days=1))
    renamed = [cell._replace(outing=Outing(1, 9 - cell.outing.group)) for cell in cells]
    scoring = scoring_of(cells + renamed)
    assert (scoring.fit.regrouping.changed, scoring.can_compare_groups, scoring.shifts(BOTH)) == (0, False, {})


def test_changes_are_counted_against_where_most_of_a_group_went():
    first = dict(enumerate("aaaabbbb"))
    assert regrouping([first, dict(enumerate("yyyyxxxx"))]).changed == 0
    assert regrouping([first, dict(enumerate("yyyxyxxx"))]).changed == 2
    assert regrouping([dict.fromkeys(range(8), "all"), first]).changed == 4


def test_coaches_who_each_saw_an_ordinary_mix_are_compared():
    rng = random.Random(5)
    abilities, leans = sorted(rng.gauss(3, 0.6) for _ in range(80)), [-0.8, -0.3, 0.3, 0.8]
    cells = [
        Cell(player, 0, player % 4, (Decimal(max(1, min(5, round(ability + leans[player % 4])))),), Outing(0, NO_GROUP))
        for player, ability in enumerate(abilities)
    ]
    plain, even = scoring_of(cells), scoring_of(cells, Corrections(even_groups=True))
    assert error(abilities, even) < 0.6 * error(abilities, plain)
    # One card each shows nothing of how far a card is off.
    assert even.noise is None


@pytest.mark.parametrize(
    "cells",
    [
        [],
        [Cell(0, 0, 0, (Decimal(3),), Outing(0, 0))],
        [Cell(n, 0, n % 2, (Decimal(3),), Outing(n // 16, n % 3)) for n in range(32)],
    ],
)
def test_no_cards_one_card_and_equal_cards_break_nothing(cells):
    scoring = scoring_of(cells, Corrections(evaluators=True, groups=True, even_groups=True))
    assert scoring.rating_of(0, WEIGHTS).value == (50 if cells else None)
    assert scoring.noise is None


def test_each_day_counts_by_its_weight_however_many_scored_it():
    first = [Cell(0, 0, evaluator, (Decimal(1),), Outing(0, NO_GROUP)) for evaluator in range(3)]
    cells = [
        *first,
        Cell(0, 0, 3, (Decimal(5),), Outing(1, NO_GROUP)),
        first[0]._replace(player=1, values=(Decimal(4),)),
    ]
    weighted = scoring_of(cells, Corrections(), day_weights={0: 40, 1: 60})
    assert [weighted.rating_of(player, WEIGHTS).value for player in (0, 1)] == [60, 75]
    assert scoring_of(cells, Corrections()).rating_of(0, WEIGHTS).value == 25
