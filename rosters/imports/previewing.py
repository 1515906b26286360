"""Everything that an import would do, worked out afresh from the file at each request."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from rosters.importing.choices import Choices
from rosters.importing.reader import read_players
from rosters.importing.reading import Reading, Table
from rosters.imports.comparing import Comparison, compare
from rosters.imports.divisions import Destinations
from rosters.imports.forms import posted_answers, posted_choices
from rosters.imports.remembering import recall, remember
from rosters.imports.storing import store
from rosters.leagues.errors import UserError
from rosters.leagues.models import League
from rosters.models import Roster


@dataclass
class Preview:
    roster: Roster
    post: QueryDict
    choices: Choices
    reading: Reading
    remembered: bool

    @cached_property
    def destinations(self) -> Destinations:
        return Destinations(self.roster, self.reading, self.post)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        if self.reading.questions:
            return []
        answers = posted_answers(self.post)
        return [
            compare(roster=roster, rows=rows, reading=self.reading, answers=answers)
            for roster, rows in self.destinations.rows_by_roster(unnamed=_("No division"))
        ]

    @property
    def gone_count(self) -> int:
        return sum(len(comparison.gone) for comparison in self.comparisons)

    @property
    def withdraw_gone(self) -> bool:
        """Unless told: a file that lacks most of the roster is more likely a few late registrations."""
        if "gone" in self.post:
            return self.post["gone"] == "withdraw"
        return self.gone_count <= sum(len(comparison.matches) for comparison in self.comparisons)


def preview_table(*, roster: Roster, table: Table, post: QueryDict) -> Preview:
    posted = posted_choices(post, table)
    recalled = None if posted else recall(roster.league, table)
    choices = replace(posted or recalled or Choices(), all_divisions=True, lenient=True)
    return Preview(roster, post, choices, read_players(table, choices), remembered=recalled is not None)


@transaction.atomic
def apply_preview(*, preview: Preview) -> list[Comparison]:
    # Locked before comparing, so that a double click finds the first click's players and adds nobody twice.
    league = League.objects.select_for_update().get(pk=preview.roster.league_id)
    if preview.reading.questions:
        raise UserError(_("Answer the question above first."))
    if not preview.comparisons:
        raise UserError(_("There is nobody to import."))
    withdraw_gone = preview.withdraw_gone
    for comparison in preview.comparisons:
        _name_after_division(comparison, several=len(preview.destinations.divisions) > 1)
        store(comparison=comparison, reading=preview.reading, withdraw_gone=withdraw_gone)
    remember(league=league, reading=preview.reading, choices=preview.choices)
    return preview.comparisons


def _name_after_division(comparison: Comparison, *, several: bool) -> None:
    roster = comparison.roster
    divisions = {row.division for row in (*comparison.new, *(match.row for match in comparison.matches))} - {""}
    if roster.pk is None:
        roster.save()
    elif not roster.division and len(divisions) == 1:
        roster.division = divisions.pop()
        if several and not roster.players.filter(is_example=False).exists():
            roster.name = roster.division
        roster.save(update_fields=["division", "name"])
