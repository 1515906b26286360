"""The rows and columns of the grid."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from rosters.models import Player
from tryouts.check_in.arrivals import Arrival, matching
from tryouts.grid.cells import NOTE, cells_of, rule_of
from tryouts.models import Assignment, Criterion, Day
from tryouts.models.tryouts import bib_order
from tryouts.results.standings import Results, Standing
from tryouts.scores.scope import scope_of
from tryouts.scores.taps import for_scripts

_EMPTY = ("", 0)
_VOID = ("", "", "")
MOST_ROWS, MOST_CELLS = 250, 4_000


class Order(TextChoices):
    BIB = "bib", _("By bib")
    NAME = "name", _("By name")
    LIST = "list", _("As they were added")


@dataclass(frozen=True)
class GridRow:
    """Its numbers are text already, which a template prints several times faster."""

    player_id: str
    standing: Standing
    bib: str
    # The criterion's id, the score and its revision. All empty where the criterion does not apply.
    cells: list[tuple[str, str, str]]
    note: str
    note_revision: str
    is_own_child: bool


@dataclass(frozen=True)
class Grid:
    criteria: list[Criterion]
    rows: list[GridRow]
    page: "Page[Player]"
    # Whether the evaluator's station or group keeps some criteria or players off it.
    is_limited: bool

    @property
    def gauges(self) -> dict[int, dict[str, Any]]:
        """For the script."""
        return {each.pk: {**for_scripts(each.gauge), "rule": rule_of(each)} for each in self.criteria}

    @property
    def is_plain(self) -> bool:
        return all(criterion.is_plain for criterion in self.criteria)


def lay_out(
    results: Results,
    assignment: Assignment,
    day: Day,
    *,
    order: str,
    everything: bool,
    search: str = "",
    page: str = "",
) -> Grid:
    """One page of it. `search` is for a grid of several pages, whose script can search only its own."""
    scope, cells = scope_of(assignment, results.groups[day.pk]), cells_of(assignment, day)
    bibs = dict(day.attendances.values_list("player", "bib"))
    used = {(player, column) for player, row in cells.items() for column, (text, _revision) in row.items() if text}
    used_players, used_columns = {player for player, _column in used}, {column for _player, column in used}
    criteria = [
        each for each in results.criteria if everything or scope.has_criterion(each.pk) or each.pk in used_columns
    ]
    players = [
        player
        for pk, player in results.players.items()
        if everything or pk in scope.own_children or scope.has_player(pk, bibs.get(pk, "")) or pk in used_players
    ]
    is_limited = len(criteria) < len(results.criteria) or len(players) < len(results.players)
    if order == Order.BIB:
        players.sort(key=lambda player: bib_order(bibs.get(player.pk, "")))
    elif order == Order.LIST:
        players.sort(key=lambda player: player.pk)
    if search:
        found = matching([Arrival(day, player, bibs.get(player.pk, ""), True) for player in players], search)
        players = [arrival.player for arrival in found]
    shown = Paginator(players, min(MOST_ROWS, MOST_CELLS // (len(criteria) + 1))).get_page(page)
    rows = []
    for player in shown:
        given, is_own_child = cells.get(player.pk, {}), player.pk in scope.own_children
        applies = {} if is_own_child else results.weights_for(player.role)
        row_cells = [_cell(each.pk, given.get(each.pk, _EMPTY)) if each.pk in applies else _VOID for each in criteria]
        note, revision = given.get(NOTE, _EMPTY)
        standing, bib = results.standing_of(player), bibs.get(player.pk, "")
        rows.append(GridRow(str(player.pk), standing, bib, row_cells, note, str(revision), is_own_child))
    return Grid(criteria, rows, shown, is_limited)


def _cell(criterion: int, content: tuple[str, int]) -> tuple[str, str, str]:
    return str(criterion), content[0], str(content[1])
