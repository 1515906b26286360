from datetime import date

import pytest
from django.urls import reverse

from rosters.namesakes import told_apart
from tests.conftest import signed_in
from tests.factories import PlayerFactory
from tests.season import make_season


@pytest.mark.parametrize(
    ("one", "other", "details"),
    [
        ({"birth_date": date(2017, 6, 1)}, {}, ["born 1 Jun 2017", "no birth date"]),
        ({"walk_on": True}, {}, ["walk-on", "registered"]),
        ({"platform_id": "7"}, {"platform_id": "8"}, ["id 7", "id 8"]),
        ({}, {}, ["no. 1 of this name", "no. 2 of this name"]),
    ],
)
def test_namesakes_get_the_first_fact_that_differs(roster, one, other, details):
    jacks = [PlayerFactory(roster=roster, name="Jack Smith", **facts) for facts in (one, other)]
    alone = PlayerFactory(roster=roster, name="Ana Holt", **one)
    assert [told_apart(jack, roster) for jack in jacks] == [f"Jack Smith ({detail})" for detail in details]
    assert told_apart(alone, roster) == "Ana Holt"


def test_every_page_that_lists_them_tells_them_apart(db):
    season = make_season()
    season.roster.players.filter(pk__in=[player.pk for player in season.players[:2]]).update(name="Jack Smith")
    season.draw.players.filter(player__name="Jack Smith").update(name="Jack Smith")
    pages = ["site:roster", "rosters:rules", "rosters:teams", "draws:home", "draws:children"]
    pages += ["tryouts:results", "field:check_in", "field:fixes", "tryouts:grid"]
    owner = signed_in(season.user)
    texts = {page: owner.get(reverse(page, args=[season.roster.pk]), follow=True).text for page in pages}
    assert [page for page, text in texts.items() if "1 Jan 2016" not in text or "2 Feb 2016" not in text] == []
