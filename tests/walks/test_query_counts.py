from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from teamgen.draws.revisions import latest_revision
from tests.addresses import routes
from tests.conftest import signed_in
from tests.season import make_season


def queries_by_page(players, teams):
    season = make_season(players=players, teams=teams)
    owner, counts = signed_in(season.user), {}
    for route in routes():
        for label, address in route.pages(season):
            with CaptureQueriesContext(connection) as queries:
                response = owner.get(address)
            if response.status_code == 200:
                counts[label] = len(queries)
    move = {"revision": 1, "player": 2, "team": (latest_revision(season.draw).assignment[2] + 1) % teams}
    with CaptureQueriesContext(connection) as queries:
        moved = owner.post(reverse("draws:move", args=[season.draw.pk]), move, headers={"HX-Request": "true"})
    assert moved.status_code == 200, moved.text
    return counts | {"a hand move": len(queries)}


def test_no_page_asks_the_database_more_for_more_players_and_teams(db):
    few, many = queries_by_page(players=12, teams=3), queries_by_page(players=72, teams=8)
    assert len(few) > 60
    assert {page: (count, many[page]) for page, count in few.items() if many.get(page, 0) > count} == {}


def test_every_page_also_answers_when_htmx_asks_for_a_part_of_it(db):
    season = make_season()
    owner = signed_in(season.user)
    addresses = [address for route in routes() for _label, address in route.pages(season)]
    assert max(owner.get(address, headers={"HX-Request": "true"}).status_code for address in addresses) < 500
