"""The imported rows with a team column, for loading back into the registration platform."""

from collections.abc import Mapping

from rosters.importing.meanings import NAMING, Meaning
from rosters.imports import fields
from rosters.models import Player, Roster


def rows_with_teams(roster: Roster, team_names: Mapping[int, str]) -> list[list[str]]:
    """A header, then a row for each player whose id is in `team_names`, in the order of their import."""
    columns = list(roster.columns)
    if not any(column["meaning"] in NAMING for column in columns):
        columns.insert(0, {"header": "name", "meaning": Meaning.NAME})
    if not any(column["meaning"] == Meaning.TEAM for column in columns):
        taken = any(column["header"].lower() == "team" for column in columns)
        columns.append({"header": "Assigned team" if taken else "Team", "meaning": Meaning.TEAM})
    players = (player for player in roster.players.order_by("pk") if player.pk in team_names)
    rows = [
        [team_names[player.pk] if column["meaning"] == Meaning.TEAM else _cell(player, column) for column in columns]
        for player in players
    ]
    return [[column.get("given", column["header"]) for column in columns], *rows]


def _cell(player: Player, column: Mapping[str, str]) -> str:
    """A walk-on has no imported row, so theirs is made from what is known."""
    if column["header"] in player.kept:
        return str(player.kept[column["header"]])
    first, _, last = player.name.rpartition(" ")
    known = {
        Meaning.NAME: player.name,
        Meaning.FIRST_NAME: first or last,
        Meaning.LAST_NAME: last if first else "",
        Meaning.GENDER: player.gender,
        Meaning.ROLE: player.role,
        Meaning.ID: player.platform_id,
        Meaning.BIRTH_DATE: fields.in_roster(player, "birth_date"),
    }
    return str(known.get(Meaning(column["meaning"]), ""))
