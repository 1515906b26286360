"""The rows that were imported, with each player's team, to load back into a registration platform."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from rosters.imports.registration_file import rows_with_teams
from rosters.web.downloads import safe_name, spreadsheet
from teamgen.balancing import NOT_PLACED
from teamgen.draws.models import Revision


def download_registration(revision: Revision, extension: str) -> HttpResponse:
    draw = revision.draw
    teams = [str(team) for team in draw.teams.all()]
    seats = draw.players.values_list("player", "position")
    placed = {player: revision.assignment[at] for player, at in seats if player}
    rows = rows_with_teams(draw.roster, {player: teams[team] for player, team in placed.items() if team != NOT_PLACED})
    name = safe_name(str(draw.roster), _("registrations with teams"))
    return spreadsheet(rows, sheet=draw.roster.name, name=name, extension=extension)
