"""The rows that were imported, with each player's team, to load back into a registration platform."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from rosters.common.spreadsheets import CSV_TYPE, XLSX_TYPE, csv_bytes, xlsx_bytes
from rosters.imports.registration_file import rows_with_teams
from teamgen.draws.exports.downloads import attachment, safe_name
from teamgen.draws.models import Revision


def download_registration(revision: Revision, extension: str) -> HttpResponse:
    draw = revision.draw
    teams = [str(team) for team in draw.teams.all()]
    seats = draw.players.values_list("player", "position")
    rows = rows_with_teams(draw.roster, {player: teams[revision.assignment[at]] for player, at in seats if player})
    name = safe_name(str(draw.roster), _("registrations with teams"))
    match extension:
        case "csv":
            return attachment(csv_bytes(rows), CSV_TYPE, f"{name}.csv")
        case "xlsx":
            return attachment(xlsx_bytes([(draw.roster.name, rows)]), XLSX_TYPE, f"{name}.xlsx")
    raise Http404
