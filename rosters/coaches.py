"""Who coaches which team. Requests refer to the coach, so they follow a coach to another team."""

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from rosters.common.errors import StaleError
from rosters.common.text import tidy
from rosters.matching.names import name_key
from rosters.models import Coach, Request, Roster, Team
from rosters.requests.placements import placed_anew
from rosters.web.stored_text import checked_text


@transaction.atomic
def name_coach(*, team: Team, name: str) -> None:
    """Another name is another person, even one that looks like a correction: `merge_coaches` says otherwise."""
    name = checked_text(tidy(name), what=_("A coach's name"), limit=100)
    # Locked, so that two coordinators at once do not both make one coach.
    roster = Roster.objects.select_for_update().get(pk=team.roster_id)
    coach = None
    if name:
        known = (each for each in roster.coaches.order_by("pk") if name_key(each.name) == name_key(name))
        coach = next(known, Coach(roster=roster))
        coach.name = name
        coach.save()
    with placed_anew(Request.objects.filter(player__roster=roster)):
        team.coach = coach
        team.save(update_fields=["coach"])
    roster.coaches.filter(teams=None, requests=None).delete()


@transaction.atomic
def merge_coaches(*, former: Coach, coach: Coach) -> None:
    """The two are one person, so the requests for `former`, who has no team, are for `coach`."""
    Roster.objects.select_for_update().get(pk=former.roster_id)
    if former.teams.exists():
        raise StaleError(_("%(name)s has a team again. Reload the page.") % {"name": former})
    with placed_anew(Request.objects.filter(player__roster=former.roster_id)):
        former.requests.update(coach=coach)
    former.delete()


def with_a_team(roster: Roster) -> QuerySet[Coach]:
    """The newest first."""
    return roster.coaches.exclude(teams=None).order_by("-pk")


def asked_for_without_a_team(roster: Roster) -> list[Coach]:
    """Each with `asked`, the number of requests that count on them."""
    counting = Q(requests__status=Request.Status.TAKEN, requests__player__withdrawn=False)
    coaches = roster.coaches.filter(teams=None).annotate(asked=Count("requests", filter=counting))
    return list(coaches.filter(asked__gt=0).order_by("pk"))
