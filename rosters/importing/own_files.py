"""Tells the files that teamgen wrote, in which every row is a player and every name stands as it was given."""

from collections.abc import Sequence

from rosters.importing.reading import Row

# The first header, the others that such a file always has, and among them last the one that no row leaves empty.
_LAYOUTS = (
    ("name", "team"),
    ("name", "lock", "birth date", "player id", "playing"),
    ("player", "evaluator"),
)


def is_own_file(headers: Sequence[str], rows: Sequence[Row]) -> bool:
    """A totals row that somebody added has no team or evaluator, so the file then counts as theirs."""
    for first, *others in _LAYOUTS:
        if headers and headers[0] == first and set(others) <= set(headers):
            at = headers.index(others[-1])
            if all(row.cells[at] not in ("", others[-1]) for row in rows):
                return True
    return False
