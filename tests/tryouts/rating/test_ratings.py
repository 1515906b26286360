import random
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from statistics import mean

import pytest

from tryouts.rating.ratings import ranks, rate, stand_in
from tryouts.rating.score_table import tabulate


def rating_of(*values, **options):
    return rate({0: dict(enumerate(values))}, {0: 1}, **options)


@pytest.mark.parametrize(("score", "rating"), [(1, "0.0"), (3, "50.0"), (5, "100.0")])
def test_the_scale_runs_from_0_to_100(score, rating):
    assert str(rating_of(score).value) == rating


def test_a_half_rounds_up():
    assert rating_of(1, 1, 1, 2).value == Decimal("6.3")


def test_a_criterion_that_nobody_scored_is_left_out_and_marked():
    rating = rate({0: {0: 5}, 1: {0: 2}}, {0: 1, 1: 3, 2: 2})
    assert (rating.value, rating.partly_scored, rating.missing) == (Decimal("43.8"), True, (2,))


def test_a_score_on_a_criterion_that_does_not_apply_counts_for_nothing():
    rating = rate({7: {0: 5}}, {0: 1})
    assert (rating.value, rating.scored, rating.partly_scored) == (None, False, False)


def test_extremes_are_dropped_only_from_four_evaluators_up():
    assert rating_of(1, 2, 5, drop_extremes=True).value == Decimal("41.7")
    rating = rating_of(5, 1, 5, 2, drop_extremes=True)
    assert (rating.value, rating.criteria[0].dropped) == (Decimal("62.5"), (1, 2))


def test_an_evaluator_s_days_are_averaged_first():
    sheet = tabulate([(0, 0, 0, 5), (0, 0, 0, 4), (0, 0, 0, 4), (0, 0, 1, 1)])
    assert rate(sheet[0], {0: 1}).mean == (Fraction(13, 3) + 1) / 2


def test_a_corrected_rating_stays_on_the_scale():
    assert rating_of(3, leans={0: -40}).value == 60
    assert rating_of(5, leans={0: -40}).value == 100
    assert rating_of(1, leans={0: 40}).value == 0


def test_equal_ratings_share_a_rank_and_the_not_scored_count_as_the_median():
    ratings = [Decimal(50), None, Decimal(70), Decimal(70), Decimal(0)]
    assert ranks(ratings) == [3, None, 1, 1, 4]
    assert stand_in(ratings) == 60


def test_random_cards_give_what_the_definition_says_in_any_order():
    rng = random.Random(1)
    for _ in range(300):
        weights = {criterion: rng.randint(1, 3) for criterion in range(3)}
        rows = [(0, rng.randrange(3), rng.randrange(6), rng.randint(1, 5)) for _ in range(rng.randint(1, 25))]
        drop, means = rng.random() < 0.5, {}
        for criterion in {row[1] for row in rows}:
            days = [[Fraction(row[3]) for row in rows if row[1:3] == (criterion, who)] for who in range(6)]
            given = sorted(map(mean, filter(None, days)))
            means[criterion] = mean(given[1:-1] if drop and len(given) >= 4 else given)
        exact = 25 * (sum(weights[each] * means[each] for each in means) / sum(map(weights.get, means)) - 1)
        expected = (Decimal(exact.numerator) / exact.denominator).quantize(Decimal("0.1"), ROUND_HALF_UP)
        rng.shuffle(rows)
        assert rate(tabulate(rows)[0], weights, drop_extremes=drop).value == expected
