"""What the grid's script and the server say to each other."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from rosters.leagues.errors import UserError
from tryouts.grid.cells import NOTE, Cells, Entry
from tryouts.results.standings import Results
from tryouts.scoring import Outcome, Receipt

MOST_ENTRIES = 1000
_LARGEST_REVISION = 2**31 - 1


def entries_from(body: bytes) -> list[Entry]:
    try:
        sent = json.loads(body)["entries"]
        if len(sent) <= MOST_ENTRIES:
            return [_entry(**entry) for entry in sent]
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise UserError(_("Those scores could not be read, so they were not saved. Reload the page."))


def answer(results: Results, cells: Cells, receipts: Sequence[Receipt]) -> dict[str, Any]:
    return {
        "receipts": [
            {"saved": each.outcome == Outcome.APPLIED, "text": str(each.value or each.note), "revision": each.revision}
            for each in receipts
        ],
        "cells": cells,
        "ratings": {pk: [standing.rating_text, standing.flag] for pk, standing in results.standings.items()},
    }


def _entry(player: object, column: object, text: object, revision: object, seen: object = None) -> Entry:
    if not (isinstance(player, str) and isinstance(column, str) and isinstance(text, str)) or not isinstance(
        seen, str | None
    ):
        raise TypeError
    if type(revision) is not int or not 0 <= revision <= _LARGEST_REVISION:
        raise ValueError
    if column == NOTE:
        return Entry(int(player), None, None, text.encode(errors="replace").decode().strip(), revision, seen)
    return Entry(int(player), int(column), int(text) if text else None, "", revision, seen)
