"""Tells the files that teamgen wrote, in which every row is a player and every name stands as it was given."""

from collections.abc import Sequence

from rosters.parsing.files.table_bounds import adds_up
from rosters.parsing.files.titles import is_total
from rosters.parsing.results import FileRow

# The first header, the others that such a file always has, and among them last the one that no row leaves empty.
_LAYOUTS = (
    ("name", "team"),
    ("name", "lock", "birth date", "player id", "playing"),
    ("player", "evaluator"),
)


def is_own_file(headers: Sequence[str], rows: Sequence[FileRow]) -> bool:
    """Once somebody has added a row of units or totals, the file counts as theirs."""
    for first, *others in _LAYOUTS:
        if headers and headers[0] == first and set(others) <= set(headers):
            at = headers.index(others[-1])
            if all(row.cells[0] and row.cells[at] not in ("", others[-1]) for row in rows):
                return not _has_totals(rows, [column for column in range(len(headers)) if column != at])
    return False


def _has_totals(rows: Sequence[FileRow], columns: Sequence[int]) -> bool:
    first = next((at for at, row in enumerate(rows) if is_total(row.cells[0])), 0)
    return first > 1 and adds_up(rows[first], rows[:first], columns)
