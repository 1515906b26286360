"""What the grid's script and the server say to each other."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from tryouts.grid.cells import NOTE, Cells, Entry
from tryouts.results.standings import Results
from tryouts.scores.log import Outcome, Receipt

MOST_ENTRIES = 1000
_LARGEST_REVISION = 2**31 - 1


def message_from(body: bytes) -> tuple[list[Entry], set[int] | None]:
    """What was typed, and the ids of the players on the page, if it names them."""
    try:
        sent = json.loads(body)
        if len(sent["entries"]) <= MOST_ENTRIES:
            shown = set(map(int, sent["players"])) if "players" in sent else None
            return [_entry(**entry) for entry in sent["entries"]], shown
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        pass
    raise UserError(_("Those scores could not be read, so they were not saved. Reload the page."))


def answer(results: Results, cells: Cells, receipts: Sequence[Receipt], shown: set[int] | None) -> dict[str, Any]:
    standings = {
        pk: results.standing_of(player) for pk, player in results.players.items() if shown is None or pk in shown
    }
    return {
        "receipts": [
            {"saved": each.outcome == Outcome.APPLIED, "text": str(each.value or each.note), "revision": each.revision}
            for each in receipts
        ],
        "cells": {pk: row for pk, row in cells.items() if shown is None or pk in shown},
        "ratings": {pk: [standing.rating_text, standing.flag] for pk, standing in standings.items()},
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
