import pytest
from django.urls import reverse

from rosters.teams import rename_team, teams_of
from teamgen.draws.lineups import line_ups
from teamgen.draws.reports.record import Replay, replayed_to_json, rerun, verdict_on
from teamgen.draws.revisions import current_revision
from tests.factories import PlayerFactory


def with_teams(roster, *cells):
    roster.columns = [{"header": "Squad", "meaning": "team"}]
    roster.save()
    for n, cell in enumerate(cells):
        PlayerFactory(roster=roster, name="ABCDEFGH"[n], rating=n + 1, kept={"Squad": cell})


def used(owner, roster):
    page = owner.post(reverse("draws:from_file", args=[roster.pk]), follow=True)
    teams = line_ups(current_revision(roster))
    return page, {str(each.team): "".join(sorted(one.name for one in each.members)) for each in teams.teams}


def test_the_teams_step_offers_a_files_teams_and_shows_how_even_they_are(owner, roster):
    with_teams(roster, "Otters", "otters ", "Otters", "Bears", "Bears", "Cubs")
    offer = owner.get(reverse("draws:home", args=[roster.pk])).text
    assert ("Your file has 3 teams" in offer, "Use these teams" in offer, "No teams yet" in offer) == (
        True,
        True,
        False,
    )
    page, teams = used(owner, roster)
    assert teams == {"Bears": "DE", "Cubs": "F", "Otters": "ABC"}
    assert ('id="gap">4' in page.text, "out of date" in page.text) == (True, False)
    draw = current_revision(roster).draw
    assert verdict_on(draw, replayed_to_json(draw, rerun(draw)())) is Replay.SAME


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("2", "Team 2", "1", "1.0"), {"Team 1": "CD", "Team 2": "AB"}),
        (("7", "7", "2", "2"), {"Team 7": "AB", "Team 2": "CD"}),
        (("2016", "2016", "2017", "2017"), {"2016": "AB", "2017": "CD"}),
    ],
)
def test_numbers_are_teams_too(owner, roster, cells, expected):
    with_teams(roster, *cells)
    assert used(owner, roster)[1] == expected


def test_a_team_that_has_the_name_already_is_that_team(owner, roster):
    with_teams(roster, "Otters", "Otters", "Bears", "Bears")
    rename_team(team=teams_of(roster)[0], name="Otters")
    assert list(used(owner, roster)[1].items()) == [("Otters", "AB"), ("Bears", "CD")]


def test_a_player_without_a_team_is_a_newcomer(owner, roster):
    with_teams(roster, "Otters", "Otters", "Bears", "")
    page, teams = used(owner, roster)
    assert teams == {"Bears": "C", "Otters": "AB"}
    assert "1 player has joined." in page.text


def test_a_column_that_names_one_team_is_no_offer(owner, roster):
    with_teams(roster, "Otters", "Otters", "")
    assert "No teams yet" in owner.get(reverse("draws:home", args=[roster.pk])).text
    assert owner.post(reverse("draws:from_file", args=[roster.pk])).status_code == 422
