"""Applies a comparison to its roster. Players keep their rows, and so their scores and rules."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.crypto import salted_hmac

from rosters.examples import remove_examples
from rosters.importing.meanings import WISHES, Meaning
from rosters.importing.names import fold
from rosters.importing.reading import Reading, ReadPlayer
from rosters.imports import fields, ties
from rosters.imports.comparing import Change, Comparison, Match
from rosters.models import Player, Roster
from rosters.players import check_room
from rosters.requests.from_files import match_open_requests, take_requests


@transaction.atomic
def store(*, comparison: Comparison, reading: Reading, withdraw_gone: bool = False) -> list[Player]:
    """Returns the new players."""
    roster = comparison.roster
    if comparison.new:
        remove_examples(roster=roster)
    left_out = _store_columns(roster, reading)
    added = [_as_new(roster, row, reading) for row in comparison.new]
    matches = [*comparison.matches, *added]
    spellings = _spellings(roster)
    for match in matches:
        _update(match, reading, spellings)
    gone = comparison.gone if withdraw_gone else []
    for player in gone:
        player.withdrawn = player.imported["withdrawn"] = True
    # One statement for many rows. `bulk_update` takes many seconds over a few thousand JSON values.
    Player.objects.bulk_create(
        [*(match.player for match in comparison.matches), *gone],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*fields.OWN, "walk_on", "imported", "kept"],
    )
    if left_out:
        _forget_cells(list(roster.players.only("roster", "kept")), left_out)
    check_room(roster, adding=len(added))
    Player.objects.bulk_create(match.player for match in added)
    changes = [(match.player, change) for match in matches for change in match.changes]
    ties.change_codes(roster, changes)
    ties.change_teams(roster, changes)
    if reading.meanings.intersection(WISHES):
        asked = [(each.player, each.row.asked) for each in matches]
        take_requests(roster=roster, asked=asked, columns=reading.meanings, longest=reading.longest_request)
    match_open_requests(roster=roster)
    return [match.player for match in added]


def _as_new(roster: Roster, row: ReadPlayer, reading: Reading) -> Match:
    values = fields.in_file(row, reading).items()
    changes = [Change(name, type(value)(), value) for name, value in values if value or name in fields.OWN]
    return Match(row, Player(roster=roster), changes)


def _spellings(roster: Roster) -> dict[tuple[str, str], str]:
    """A file's "Keeper" is the roster's "keeper"."""
    in_use = roster.players.listed().values_list("gender", "role").distinct()
    return {
        (name, fold(text)): text
        for texts in sorted(in_use)
        for name, text in zip(("gender", "role"), texts, strict=True)
    }


def _update(match: Match, reading: Reading, spellings: dict[tuple[str, str], str]) -> None:
    player, row = match.player, match.row
    for change in match.changes:
        if change.field in fields.OWN and not change.held:
            value = (
                spellings.get((change.field, fold(change.new)), change.new)
                if isinstance(change.new, str)
                else change.new
            )
            fields.assign(player, change.field, value)
    player.walk_on = False
    player.imported |= fields.in_file(row, reading) | {"version": fields.VERSION}
    if reading.has(Meaning.DIVISION):
        player.imported["division"] = row.division
    if reading.has(Meaning.HOUSEHOLD):
        player.imported["household"] = _household_mark(player.roster, row.household)
    headers = {column["header"] for column in player.roster.columns}
    player.kept = {header: cell for header, cell in (player.kept | dict(row.kept)).items() if header in headers}


def _household_mark(roster: Roster, household: str) -> str:
    """Enough to see that two children share a guardian, without storing who that is."""
    return (
        salted_hmac(f"household {roster.league_id}", household, algorithm="sha256").hexdigest()[:16]
        if household
        else ""
    )


def _store_columns(roster: Roster, reading: Reading) -> set[str]:
    """Columns of earlier files stay, unless this file has them too and they are now left out. Returns those."""
    given = reading.table.given_headers or reading.table.headers
    kept = [
        {"header": column.header, "meaning": column.meaning.value, "given": given[column.index]}
        for column in reading.columns
        if column.kept
    ]
    by_header = {column["header"]: column for column in (*roster.columns, *kept)}
    left_out = {column.header for column in reading.columns if not column.kept} & by_header.keys()
    if not kept:
        return set()
    roster.columns = [column for header, column in by_header.items() if header not in left_out]
    roster.save(update_fields=["columns"])
    return left_out


def _forget_cells(players: Sequence[Player], headers: set[str]) -> None:
    for player in players:
        player.kept = {header: cell for header, cell in player.kept.items() if header not in headers}
    Player.objects.bulk_update(players, ["kept"], batch_size=200)
