"""A roster's teams before the draw: how many, how large, and what they are called."""

from django.db import transaction
from django.utils.translation import gettext as _

from rosters.leagues.errors import UserError
from rosters.leagues.text import checked_text
from rosters.models import Roster, Team

MOST_TEAMS = 500


def planned_sizes(*, playing: int, split_by: str, number: int) -> list[int]:
    """The sizes that a draw would have, larger teams first. Empty if there are too few players."""
    if split_by == Roster.SplitBy.SIZE:
        full, left = divmod(playing, number)
        return [number] * full + [left] * bool(left)
    size, larger = divmod(playing, number)
    return [size + 1] * larger + [size] * (number - larger) if size else []


def teams_of(roster: Roster, count: int | None = None) -> list[Team]:
    """The first `count` teams, by default those of the next draw. Rows that are missing are made."""
    if count is None:
        count = min(max(roster.team_count(roster.players.in_the_draw().count()), 2), MOST_TEAMS)
    if count > MOST_TEAMS:
        raise UserError(
            _("A roster can have up to %(limit)d teams, not %(count)d.") % {"limit": MOST_TEAMS, "count": count}
        )
    teams = list(roster.teams.filter(position__lt=count))
    if len(teams) == count:
        return teams
    colours = Team.Colour.values
    Team.objects.bulk_create(
        [Team(roster=roster, position=position, colour=colours[position % len(colours)]) for position in range(count)],
        ignore_conflicts=True,
    )
    return list(roster.teams.filter(position__lt=count))


@transaction.atomic
def rename_team(*, team: Team, name: str) -> None:
    # Locked, so that two coordinators at once do not both take one name.
    roster = Roster.objects.select_for_update().get(pk=team.roster_id)
    team.name = checked_text(" ".join(name.split()), what=_("A team's name"), limit=60)
    others = roster.teams.exclude(pk=team.pk)
    if holder := next((other for other in others if str(other).casefold() == str(team).casefold()), None):
        details = {"name": holder, "number": holder.position + 1}
        if holder in teams_of(roster):
            raise UserError(_("Another team is already called “%(name)s”.") % details)
        raise UserError(
            _("“%(name)s” is the name kept for team %(number)d. Ask for that many teams to change it.") % details
        )
    team.save(update_fields=["name"])


def recolour_team(*, team: Team, colour: str) -> None:
    if colour not in Team.Colour.values:
        raise UserError(_("Choose one of the colours in the list."))
    team.colour = colour
    team.save(update_fields=["colour"])


def name_coach(*, team: Team, coach: str) -> None:
    team.coach = checked_text(" ".join(coach.split()), what=_("A coach's name"), limit=100)
    team.save(update_fields=["coach"])


def team_numbered(roster: Roster, number: str) -> Team:
    """The team with this number, counted from 1."""
    if not (number.isascii() and number.isdigit() and len(number) <= 3 and int(number) > 0):
        raise UserError(_("Choose one of the teams in the list."))
    return teams_of(roster, int(number))[-1]
