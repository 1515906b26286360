import random
from decimal import Decimal
from fractions import Fraction

import pytest

from tests.tryouts.results.factories import scale
from tryouts.rating.gauges import USUAL_SCALE, Measure, converted
from tryouts.rating.measurements import measurements
from tryouts.rating.ratings import to_points

TIME, JUMP = Measure(), Measure("cm", lower_is_better=False)


def points(measure, *attempts):
    results = measurements(measure, {at: measure.parse(text) for at, text in enumerate(attempts)})
    return [float(to_points(each.steps)) for each in results.values()]


@pytest.mark.parametrize(
    ("gauge", "text", "expected"),
    [(scale(1, 10), "7", 66.7), (scale(0, 3), "0", 0), (scale(0, 100), "85%", 85), (scale(5, 1), "2", 75)],
)
def test_a_scale_maps_in_a_straight_line(gauge, text, expected):
    assert float(to_points(Fraction(gauge.in_steps(*gauge.parse(text))))) == expected


@pytest.mark.parametrize(
    ("text", "seconds", "shown"),
    [("5.63", "5.63", "5.63"), ("5,63 s", "5.63", "5.63"), ("1:05.2", "65.2", "1:05.2"), ("600", "600", "10:00")],
)
def test_times_are_read_and_written_as_a_stopwatch_has_them(text, seconds, shown):
    assert TIME.parse(text) == (Decimal(seconds),) == TIME.parse(shown)
    assert TIME.text(TIME.parse(text)) == shown


@pytest.mark.parametrize("text", ["0", "-4", "1:75", "DNF", "5.6.3", "1e30", "7/10", "1;2;3;4;5;6"])
def test_what_is_no_time_is_refused(text):
    assert TIME.parse(text) is None


def test_zero_is_a_count_and_a_unit_may_be_written_out():
    assert (JUMP.parse("0"), JUMP.parse("180 cm; 175"), JUMP.parse("1.8 m")) == ((0,), (180, 175), None)


def test_the_best_attempt_scores_the_share_of_the_others_that_it_beats():
    assert points(TIME, "7 / 5", "6", "6", "8", "9") == [100, 62.5, 62.5, 25, 0]
    assert points(JUMP, "100 / 150", "120") == [100, 0]
    assert points(TIME, "6") == [50]


def test_a_fall_moves_nobody_else():
    assert points(TIME, "5", "6", "7", "8") == points(TIME, "5", "6", "7", "9:45")


def test_stated_ends_map_like_a_scale_and_hold():
    assert points(Measure(ends=scale(9, 5)), "4.5", "5", "6", "12") == [100, 100, 75, 0]


@pytest.mark.parametrize(
    ("measure", "values", "odd"),
    [
        (TIME, ["5.6", "5.9", "6.4", "563", "0.58"], [3, 4]),
        (TIME, ["5.6", "563"], []),
        (Measure("hits", lower_is_better=False), ["0", "2", "7", "8", "77"], [4]),
        (Measure(ends=scale(9, 5)), ["10", "56"], [1]),
    ],
)
def test_a_slip_is_marked(measure, values, odd):
    results = measurements(measure, {at: measure.parse(text) for at, text in enumerate(values)})
    assert [at for at, each in results.items() if each.is_implausible] == odd


def test_a_converted_score_is_worth_what_it_was():
    assert converted((Decimal(4),), USUAL_SCALE, scale(1, 10)) == (Decimal("7.75"),)
    assert converted((Decimal(4),), USUAL_SCALE, TIME) is None
    rng = random.Random(1)
    for _ in range(200):
        source, target = (scale(*rng.sample(range(101), 2)) for _ in range(2))
        value = Decimal(rng.randint(int(source.lowest), int(source.highest)))
        after = converted((value,), source, target)
        assert target.holds(after)
        assert abs(target.in_steps(*after) - source.in_steps(value)) <= Fraction(2, 1000)
