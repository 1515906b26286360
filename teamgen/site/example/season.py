"""A whole invented season to look around in: roster, scored tryout, draw, links and bracket."""

from random import Random

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rosters.leagues.models import League, User
from rosters.models import Player, Roster
from rosters.options import Source
from teamgen.draws.brackets.saved import start_bracket
from teamgen.draws.making.start import draw_now
from teamgen.draws.revisions import latest_revision
from teamgen.draws.sharing.links import make_coach_links, make_family_link
from teamgen.site.example.children import MAIL, PHONE, register
from teamgen.site.example.scores import hold_tryout
from tryouts.results.standings import Results

# Marks the roster as the example, whatever it is renamed to.
DIVISION = "Under 10 (example)"
SEED = 1


def examples() -> QuerySet[Roster]:
    return Roster.objects.filter(division=DIVISION).select_related("league").order_by("pk")


def build_for_coordinator(*, user: User) -> Roster:
    """In a league of its own, so that nothing invented shows on a real league's page or among its evaluators."""
    with transaction.atomic():
        league = League.objects.create(name=_("Example league"))
        league.members.add(user)
        roster = _register_and_score(league)
        roster.change_options(rating_source=Source.TRYOUT)
    return _draw_and_share(roster, user)


def build_for_guest(*, league: League) -> Roster:
    """A guest cannot open a tryout, so its ratings are copied into the list. It is all there if they sign in."""
    with transaction.atomic():
        roster = _register_and_score(league)
        standings = Results(roster.tryout).standings.values()
        for standing in standings:
            standing.player.rating = standing.rating
        Player.objects.bulk_update([standing.player for standing in standings], ["rating"])
    return _draw_and_share(roster, None)


def _register_and_score(league: League) -> Roster:
    chance = Random(SEED)
    roster = league.rosters.create(name=_("Under 10 (example)"), division=DIVISION)
    hold_tryout(roster, register(roster, chance), chance)
    return roster


def _draw_and_share(roster: Roster, author: User | None) -> Roster:
    # Outside any transaction, since on SQLite that would hold up every other writer.
    draw = draw_now(roster=roster, author=author)
    revision = latest_revision(draw)
    make_family_link(revision=revision, author=author)
    make_coach_links(revision=revision, teams=[draw.teams.first()], contact_columns=[PHONE, MAIL], author=author)
    start_bracket(draw=draw, is_shared=True)
    return roster
