"""Add one typed line to a roster."""

import re

from django.db import transaction
from django.utils.translation import gettext as _

from rosters.examples import remove_examples
from rosters.importing.names import fold
from rosters.imports.pasting import add_paste
from rosters.leagues.errors import UserError
from rosters.models import Roster
from rosters.players import check_room, checked_name
from rosters.requests.from_files import match_open_requests

_SEPARATOR = re.compile(r"[,，;\t\n]| - ")


@transaction.atomic
def add_line(*, roster: Roster, line: str, keep_both: bool) -> str:
    """Returns the name that was skipped as a repeat, if any."""
    if not _SEPARATOR.search(line):
        # The reader of lists would take "Player 1" for a rating and "Total" for a footer.
        return _add_name(roster, checked_name(line), keep_both)
    paste = add_paste(roster=roster, text=line, keep_both=keep_both)
    if paste.error or paste.problems or paste.needs_preview or not (paste.players or paste.repeats):
        unclear = _("Type a name, and after it a rating, gender or role if you like, with commas between.")
        raise UserError(paste.error or " ".join(paste.problems) or unclear)
    return paste.repeats[0].name if paste.repeats else ""


def _add_name(roster: Roster, name: str, keep_both: bool) -> str:
    remove_examples(roster=roster)
    if not keep_both and fold(name) in map(fold, roster.players.listed().values_list("name", flat=True)):
        return name
    check_room(roster, adding=1)
    roster.players.create(name=name)
    match_open_requests(roster=roster)
    return ""
