from decimal import Decimal
from statistics import correlation, fmean

import pytest

from benchmarks.learning_games import Club, play
from teamgen.learning import Odds, Outcome, Played, chance_of_winning, learn, learner

TYPED = [Decimal(rating) for rating in (3, 4, 5, 6, 7, 8)]
ROUGH = Club("rough", 16, 5, 150, error=2.0, goals_a_point=0.8, luck=3.0, drift=0.05, share_short=0.2)


def game(first, second, margin):
    return Played(tuple(first), tuple(second), Outcome.of_score(margin, 0), margin)


def floats(ratings):
    return [float(rating) for rating in ratings]


def test_without_games_the_typed_ratings_stand():
    assert learn([*TYPED, None], []).ratings == (*TYPED, None)


def test_one_who_has_not_played_keeps_what_was_typed():
    learned = learn([Decimal("3.125"), None, *TYPED], [game([2, 3], [6, 7], 4)] * 20)
    assert learned.ratings[:2] == (Decimal("3.125"), None)
    assert learned.ratings[2] > TYPED[0]


def test_one_game_moves_a_rating_a_little_and_a_newcomer_most():
    learned = learn([*TYPED, None], [game([0, 5, 6], [1, 3, 4], 3)])
    moves = [rating - typed for rating, typed in zip(learned.ratings, [*TYPED, Decimal("5.5")], strict=True)]
    assert 0 < moves[0] < Decimal("0.4")
    assert moves[1] < 0
    assert moves[6] > 2 * moves[0]
    assert learned.doubts[6] > learned.doubts[0]


def test_a_wider_margin_says_more_but_a_rout_only_so_much():
    usual = [game([2], [3], margin) for margin in (1, -2, 2, -1, 2, -2)]
    close, clear, rout, slip = (learn([None] * 4, [*usual, game([0], [1], m)]).ratings[0] for m in (1, 4, 8, 800))
    assert close < clear < rout == slip


def test_winning_with_a_player_more_is_less_to_ones_credit():
    usual = [game([5], [6], margin) for margin in (2, -2, 3, -3)]
    larger = learn([None] * 7, [*usual, game([0, 1, 2], [3, 4], 2)]).ratings[0]
    smaller = learn([None] * 7, [*usual, game([0, 1], [2, 3, 4], 2)]).ratings[0]
    assert smaller > larger


def test_winners_alone_are_enough():
    games = [Played((0, 1), (2, 3), Outcome.WON), Played((1, 3), (0, 2), Outcome.LOST)] * 8
    first, second, third, fourth = learn([None] * 4, games).ratings
    assert first > max(second, third) >= min(second, third) > fourth


def test_it_does_not_matter_which_side_is_written_first():
    season = play(ROUGH, 1)
    turned = [game(each.second, each.first, -each.margin) for each in season.games]
    assert learn(season.typed, turned).ratings == learn(season.typed, season.games).ratings


def test_where_lower_is_stronger_the_ratings_are_the_mirror_image():
    season = play(ROUGH, 1)
    mirrored = learn([-rating for rating in season.typed], season.games, lower_is_stronger=True)
    assert [-rating for rating in mirrored.ratings] == list(learn(season.typed, season.games).ratings)


def test_taking_games_in_blocks_changes_nothing(monkeypatch):
    season = play(ROUGH, 2)
    in_blocks = learn(season.typed, season.games, follow=3)
    monkeypatch.setattr(learner, "GAMES_AT_ONCE", 1)
    singly = learn(season.typed, season.games, follow=3)
    assert singly.ratings == in_blocks.ratings
    assert singly.chances == pytest.approx(in_blocks.chances)
    assert singly.course == pytest.approx(in_blocks.course)
    assert in_blocks.course[-1] == pytest.approx(float(in_blocks.ratings[3]), abs=0.051)


def test_a_forecast_knows_nothing_of_its_own_game_or_later_ones():
    season = play(ROUGH, 3)
    reversed_later = [game(each.first, each.second, -each.margin) for each in season.games[50:]]
    honest, other = (learn(season.typed, [*season.games[:50], *later]) for later in (season.games[50:], reversed_later))
    assert other.chances[:51] == pytest.approx(honest.chances[:51])
    assert other.chances[60:] != pytest.approx(honest.chances[60:])


def test_rough_ratings_come_closer_to_the_truth_and_the_switch_is_suggested():
    seasons = [play(ROUGH, seed) for seed in range(5)]
    learned = [learn(season.typed, season.games) for season in seasons]
    before = fmean(correlation(floats(season.typed), season.strengths) for season in seasons)
    after = fmean(
        correlation(floats(own.ratings), season.strengths) for own, season in zip(learned, seasons, strict=True)
    )
    assert before < 0.8 < 0.9 < after
    assert all(own.beats_typed for own in learned)


def test_the_switch_is_seldom_suggested_where_the_typed_ratings_are_right():
    exact = Club("exact", 16, 5, 40, error=0.0, goals_a_point=0.5, luck=3.0)
    seasons = [play(exact, seed) for seed in range(20)]
    assert sum(learn(season.typed, season.games).beats_typed for season in seasons) <= 2
    assert learn(seasons[0].typed, seasons[0].games[:9]).gain is None


@pytest.mark.parametrize("typed", [[None] * 4, [Decimal(0)] * 4, [Decimal(rating) for rating in (1e8, -1e8, 0, 3)]])
def test_nothing_but_ties_gives_ratings_all_the_same(typed):
    learned = learn(typed, [game([0, 1], [2, 3], 0)] * 40)
    assert all(rating.is_finite() for rating in learned.ratings)
    assert all(0 <= chance <= 1 for chance in learned.chances)


def test_beyond_the_limit_those_who_played_least_stay_as_they_were(monkeypatch):
    monkeypatch.setattr(learner, "MOST_LEARNED", 4)
    learned = learn(TYPED, [*[game([0, 1], [2, 3], 3)] * 5, game([4], [5], 3)])
    assert (learned.left_out, learned.ratings[4:]) == (2, tuple(TYPED[4:]))


def test_two_sides_chances_add_up_and_an_extra_player_helps():
    odds = Odds(luck=4, extra_player=3, doubt=0)
    assert chance_of_winning([7, 7], [5, 5], odds) == pytest.approx(0.8413, abs=1e-4)
    assert chance_of_winning([5, 5], [7, 7], odds) == pytest.approx(0.1587, abs=1e-4)
    assert chance_of_winning([5] * 7, [5] * 6, odds) == pytest.approx(0.7734, abs=1e-4)
    assert chance_of_winning([5] * 15, [5] * 14, odds) == 0.5
