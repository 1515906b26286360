"""Headers are teamgen's own and stay in English, so that the files read back as rosters."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rosters.common.spreadsheets import Cell, csv_bytes, xlsx_bytes
from teamgen.draws.exports.handout import Handout, HandoutTeam


def as_csv(handout: Handout) -> bytes:
    return csv_bytes(_rows(handout, handout.teams))


def as_xlsx(handout: Handout) -> bytes:
    """A sheet for each team, after one with everyone: the first sheet is the one that is read back."""
    sheets = [(team.name, _rows(handout, [team])) for team in handout.teams]
    if len(sheets) != 1:
        sheets.insert(0, (_("All teams"), _rows(handout, handout.teams)))
    return xlsx_bytes(sheets)


def _rows(handout: Handout, teams: Iterable[HandoutTeam]) -> list[list[Cell]]:
    return [
        ["name", *handout.headers, "team", *handout.contact_headers],
        *([line.name, *line.cells, team.name, *line.contacts] for team in teams for line in team.lines),
    ]
