import pytest

from rosters.rules import keep_off, lock, make_rule
from rosters.teams import teams_of
from teamgen.balancing import GaveUpError
from teamgen.draws.making.start import UNFINISHED_KEPT
from teamgen.draws.models import Draw
from teamgen.draws.revisions import current_draw
from tests.teamgen.draws.factories import add_players, get, make, post, teams_now, words


@pytest.fixture
def players(roster):
    return add_players(roster)


def rule(roster, players, kind, *names):
    return make_rule(roster=roster, kind=kind, players=[players[name] for name in names])


def test_a_conflict_names_its_players_and_nobody_else(owner, roster, players):
    rule(roster, players, "apart", "Ana", "Bo", "Cal")
    rule(roster, players, "together", "Gus", "Hal")
    page = words(get(owner, "board", make(owner, roster)))
    assert "Ana, Bo and Cal must all be apart, but there are 2 teams." in page
    assert "Gus" not in page
    assert current_draw(roster) is None


@pytest.mark.parametrize("dropped", range(3))
def test_dropping_any_one_rule_of_a_conflict_removes_just_that_and_draws(owner, roster, players, dropped):
    first, _ = teams_of(roster)
    rule(roster, players, "together", "Ana", "Bo")
    rule(roster, players, "together", "Ana", "Gus")
    lock(player=players["Ana"], team=first)
    keep_off(player=players["Bo"], team=first)
    stuck = make(owner, roster)
    draw = make(owner, roster, "again", stuck, drop=stuck.outcome["rules"][dropped])
    left = [
        roster.rules.filter(players=players["Bo"]).exists(),
        first.locked_players.exists(),
        first.kept_off_players.exists(),
    ]
    assert left == [index != dropped for index in range(3)]
    assert roster.rules.filter(players=players["Gus"]).exists()
    assert (draw.attempt, teams_now(draw).summary.broken) == (1, ())


def test_a_rule_outside_the_conflict_cannot_be_dropped_from_there(owner, roster, players):
    rule(roster, players, "together", "Gus", "Hal")
    rule(roster, players, "apart", "Ana", "Bo", "Cal")
    assert post(owner, "again", make(owner, roster), drop=0).status_code == 422
    assert roster.rules.count() == 2


def test_drawing_anyway_keeps_the_rules_marks_the_breach_and_carries_on_to_another_split(owner, roster, players):
    rule(roster, players, "apart", "Ana", "Bo", "Cal")
    draw = make(owner, roster, "again", make(owner, roster), anyway="")
    assert "must be apart, but meet on Team" in words(get(owner, "board", draw))
    assert roster.rules.count() == 1
    assert make(owner, roster, "another", draw).status == Draw.Status.READY


def test_a_search_that_gave_up_says_so_and_blames_no_rule(owner, roster, players, monkeypatch):
    def give_up(*args, **kwargs):
        raise GaveUpError

    monkeypatch.setattr("teamgen.balancing.split", give_up)
    page = words(get(owner, "board", make(owner, roster)))
    assert "The search gave up" in page
    assert "Drop and draw" not in page


def test_going_back_to_a_conflict_finds_it_and_old_ones_do_not_pile_up(owner, roster, players):
    rule(roster, players, "apart", "Ana", "Bo", "Cal")
    stuck = make(owner, roster)
    make(owner, roster, "again", stuck, anyway="")
    assert "must all be apart" in words(get(owner, "board", stuck))
    for _ in range(UNFINISHED_KEPT + 2):
        make(owner, roster)
    assert roster.draws.filter(status=Draw.Status.CONFLICT).count() == UNFINISHED_KEPT + 1
