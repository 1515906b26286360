"""The rows and columns of the grid."""

from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from tryouts.assignments import scope_of
from tryouts.grid.cells import NOTE, cells_of
from tryouts.models import Assignment, Criterion, Day
from tryouts.models.tryouts import bib_order
from tryouts.results.standings import Results, Standing

_EMPTY = ("", 0)
_VOID = ("", "", "")


class Order(TextChoices):
    BIB = "bib", _("By bib")
    NAME = "name", _("By name")
    LIST = "list", _("As they were added")


@dataclass(frozen=True)
class Row:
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
    rows: list[Row]
    # Whether the evaluator's station or group keeps some criteria or players off it.
    is_limited: bool


def lay_out(results: Results, assignment: Assignment, day: Day, *, order: str, everything: bool) -> Grid:
    scope, cells = scope_of(assignment), cells_of(assignment, day)
    bibs = dict(day.attendances.values_list("player", "bib"))
    used = {(player, column) for player, row in cells.items() for column, (text, _revision) in row.items() if text}
    used_players, used_columns = {player for player, _column in used}, {column for _player, column in used}
    criteria = [
        each for each in results.criteria if everything or scope.has_criterion(each.pk) or each.pk in used_columns
    ]
    rows = []
    for pk, standing in results.standings.items():
        bib, is_own_child = bibs.get(pk, ""), pk in scope.own_children
        if not (everything or is_own_child or scope.has_player(pk, bib) or pk in used_players):
            continue
        given = cells.get(pk, {})
        applies = {} if is_own_child else results.weights_for(standing.player.role)
        row_cells = [_cell(each.pk, given.get(each.pk, _EMPTY)) if each.pk in applies else _VOID for each in criteria]
        note, revision = given.get(NOTE, _EMPTY)
        rows.append(Row(str(pk), standing, bib, row_cells, note, str(revision), is_own_child))
    if order == Order.BIB:
        rows.sort(key=lambda row: bib_order(row.bib))
    elif order == Order.LIST:
        rows.sort(key=lambda row: row.standing.player.pk)
    return Grid(criteria, rows, len(criteria) < len(results.criteria) or len(rows) < len(results.standings))


def _cell(criterion: int, content: tuple[str, int]) -> tuple[str, str, str]:
    return str(criterion), content[0], str(content[1])
