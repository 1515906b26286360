"""Reads a short text in the request, and anything else in a worker when its turn comes."""

from collections.abc import Callable
from typing import TypeVar

from rosters.jobs.queue import wait_for
from rosters.leagues.models import League
from rosters.parsing.results import Table

Result = TypeVar("Result")

MOST_CHARACTERS_IN_A_REQUEST = 30_000
# Cells are quicker than text, and a preview reads them again at each change.
MOST_CHARACTERS_OF_A_TABLE = 200_000
_WORKBOOKS = (b"PK", b"\xd0\xcf")


def parse(work: Callable[[], Result], source: bytes | str, *, league: League | None) -> Result:
    """`work` reads `source`, and needs no Django."""
    is_a_workbook = isinstance(source, bytes) and source.startswith(_WORKBOOKS)
    return wait_for(work, league=league) if is_a_workbook or len(source) > MOST_CHARACTERS_IN_A_REQUEST else work()


def parse_table(work: Callable[[], Result], table: Table, *, league: League) -> Result:
    characters = sum(len(cell) for row in table.rows for cell in row.cells)
    return wait_for(work, league=league) if characters > MOST_CHARACTERS_OF_A_TABLE else work()
