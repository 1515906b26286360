import random
from statistics import fmean

import pytest

from tryouts.rating.certainty import Errors
from tryouts.rating.close_calls import Cut, close_calls

EVERYONE = range(60)


def test_the_chances_come_true_as_often_as_they_say():
    chance, said = random.Random(1), []
    errors = Errors({player: (4, 9)[player % 2] for player in EVERYONE}, 9)
    for _ in range(60):
        levels = [chance.gauss(50, 15) for _ in EVERYONE]
        ratings = {player: chance.gauss(levels[player], errors.of(player)) for player in EVERYONE}
        [chances] = close_calls(ratings, [Cut(EVERYONE, 15)], errors).chances
        assert sum(chances.values()) == pytest.approx(15)
        said += [(chances[player], levels[player] >= sorted(levels)[-15]) for player in EVERYONE]
    for low, high in ((0, 0.1), (0.1, 0.4), (0.4, 0.7), (0.7, 0.9), (0.9, 1.01)):
        stated, real = zip(*(pair for pair in said if low <= pair[0] < high), strict=True)
        assert fmean(real) == pytest.approx(fmean(stated), abs=0.07)


def test_a_card_is_worth_most_near_a_line_and_where_there_are_few():
    ratings = {player: 90.0 - player for player in EVERYONE} | {60: 70.0, 61: None}
    errors = Errors(dict.fromkeys(EVERYONE, 2) | {60: 5}, 5)
    calls = close_calls(ratings, [Cut(list(ratings), 20)], errors)
    assert calls.look_again[:2] == [61, 60]
    # Those two are likely to take one of the 20 places.
    assert set(calls.look_again[2:4]) == {18, 19}
    assert sorted(calls.look_again) == list(ratings)
    assert 0 not in calls.worth_a_look()


@pytest.mark.parametrize(("count", "errors"), [(60, None), (5, Errors({}, 5))])
def test_with_too_little_to_go_on_there_are_no_chances(count, errors):
    calls = close_calls({player: 90.0 - player for player in range(count)}, [Cut(range(count), 3)], errors)
    assert (calls.chances, calls.look_again[:2]) == (None, [2, 3])


def test_ratings_that_are_all_alike_give_everyone_the_same_chance():
    [chances] = close_calls(dict.fromkeys(EVERYONE, 50.0), [Cut(EVERYONE, 15)], Errors({}, 0)).chances
    assert list(chances.values()) == pytest.approx([0.25] * 60, abs=0.001)
