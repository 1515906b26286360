"""Add one typed line to a roster."""

import re
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Max
from django.utils.translation import gettext as _

from rosters.examples import remove_examples
from rosters.importing.names import fold
from rosters.imports.pasting import add_paste
from rosters.leagues.errors import UserError
from rosters.models import Roster
from rosters.players import check_room, checked_name
from rosters.requests.from_files import match_open_requests

# A separator, or a number after a name of two words or more.
_MORE_THAN_A_NAME = re.compile(r"[,，;\t\n]| - |\S \S+ \d+(?:\.\d+)?$")


@dataclass(frozen=True)
class Repeat:
    """Those who were skipped because the list has their names, and the text that would add only them."""

    names: list[str]
    line: str


def is_bare_name(line: str) -> bool:
    """The reader of lists would take "Player 1" for a rating and "Total" for a footer."""
    return not _MORE_THAN_A_NAME.search(line.strip())


@transaction.atomic
def add_line(*, roster: Roster, line: str, keep_both: bool) -> Repeat | None:
    if is_bare_name(line):
        return _add_name(roster, checked_name(line), keep_both)
    newest = roster.players.aggregate(pk=Max("pk", default=0))["pk"]
    paste = add_paste(roster=roster, text=line, keep_both=keep_both)
    if paste.error or paste.problems or paste.needs_preview or not (paste.players or paste.repeats):
        unclear = _("Type a name, and after it a rating, gender or role if you like, with commas between.")
        raise UserError(paste.error or " ".join(paste.problems) or unclear)
    _read_letters_as_the_list_does(roster, after=newest)
    return Repeat([player.name for player in paste.repeats], paste.left_over) if paste.repeats else None


def _read_letters_as_the_list_does(roster: Roster, *, after: int) -> None:
    """Alone, F is a gender. In a list of forwards and defenders that has no genders, it is one more forward."""
    earlier = list(roster.players.listed().filter(pk__lte=after).values_list("gender", "role").distinct())
    if not any(gender for gender, _role in earlier):
        added = roster.players.filter(pk__gt=after, role="", gender__in=[role for _gender, role in earlier])
        added.update(role=F("gender"), gender="")


def _add_name(roster: Roster, name: str, keep_both: bool) -> Repeat | None:
    remove_examples(roster=roster)
    if not keep_both and fold(name) in map(fold, roster.players.listed().values_list("name", flat=True)):
        return Repeat([name], name)
    check_room(roster, adding=1)
    roster.players.create(name=name)
    match_open_requests(roster=roster)
    return None
