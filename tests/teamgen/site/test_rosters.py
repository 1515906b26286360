from decimal import Decimal

from django.urls import reverse

from rosters import rules
from rosters.models import Roster
from rosters.teams import rename_team, teams_of
from tests.factories import PlayerFactory, RosterFactory
from tryouts.models import Override
from tryouts.setup.starting import start_tryout


def test_a_coordinator_sees_only_their_leagues_rosters(owner, roster):
    RosterFactory(name="Someone else's")
    page = owner.get(reverse("site:lists")).text
    assert "U10" in page
    assert "Someone else" not in page


def test_a_guest_sees_the_private_link_and_how_long_lists_are_kept(guest, guest_roster):
    page = guest.get(reverse("site:lists")).text
    assert f"/open/{guest_roster.league.guest_token}/" in page
    assert "400 days" in page


def test_a_roster_is_made_in_the_league(owner, outsider, league):
    url = reverse("site:new_roster", args=[league.pk])
    assert outsider.post(url, {"name": "Theirs"}).status_code == 404
    owner.post(url, {"name": "U12", "season": "Spring"})
    assert str(league.rosters.get()) == "U12 · Spring"


def test_a_copy_has_the_players_rules_and_last_ratings_and_stands_alone(owner, roster):
    ana, bo = (PlayerFactory(roster=roster, name=name, rating=3, playing=False) for name in ("Ana", "Bo"))
    PlayerFactory(roster=roster, withdrawn=True)
    rules.make_rule(roster=roster, kind="together", players=[ana, bo])
    team = teams_of(roster)[0]
    rename_team(team=team, name="Otters")
    rules.lock(player=ana, team=team)
    Override.objects.create(tryout=start_tryout(roster=roster, sport="soccer"), player=ana, rating=Decimal("61.5"))

    owner.post(reverse("site:roster_settings", args=[roster.pk]), {"copy-name": "U11", "copy-season": "Autumn"})

    twin = Roster.objects.get(name="U11")
    copied = twin.players.in_the_draw().order_by("pk").values_list("person", "rating", "previous_rating", "locked_to")
    assert list(copied) == [(ana.person, 3, Decimal("61.5"), None), (bo.person, 3, None, None)]
    assert set(twin.rules.get().players.all()) == set(twin.players.all())
    assert str(teams_of(twin)[0]) == "Otters"
    assert set(roster.rules.get().players.all()) == {ana, bo}
