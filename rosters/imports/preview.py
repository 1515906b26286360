"""Everything that an import would do, worked out afresh from the file at each request."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from rosters.common.text import fold
from rosters.imports.comparison import Answers, Comparison, compare
from rosters.imports.divisions import Destinations
from rosters.imports.forms import first_choices, posted_answers, posted_choices
from rosters.imports.read_jobs import parse_table
from rosters.imports.save import check_size, store
from rosters.imports.saved_choices import recall, remember
from rosters.imports.transfers import Mover, with_transfers
from rosters.leagues.models import League
from rosters.models import Player, Roster
from rosters.parsing.choices import Choices
from rosters.parsing.reader import read_players
from rosters.parsing.results import Reading, Table

# As many as a person can look through.
MOST_GONE = 250


@dataclass(frozen=True)
class Gone:
    player: Player
    roster: Roster
    # What is done unless a person says otherwise, and what will be done.
    usually_withdrawn: bool
    withdrawn: bool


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
    def answers(self) -> Answers:
        return posted_answers(self.post)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        if self.reading.questions:
            return []
        divisions = self.destinations.imported_divisions
        comparisons = [
            compare(roster=roster, rows=rows, reading=self.reading, answers=self.answers, imported_divisions=divisions)
            for roster, rows in self.destinations.rows_by_roster(
                unnamed=_("No division") if self.reading.divisions else _("All players")
            )
        ]
        return with_transfers(comparisons, self.destinations, self.reading, self.answers)

    @cached_property
    def gone(self) -> list[Gone]:
        """As many as a page can ask about. The rest stay."""
        gone = []
        for comparison in self.comparisons:
            # A file that lacks most of the roster is more likely a few late registrations.
            is_whole = len(comparison.gone) <= len(comparison.matches)
            for player in comparison.gone:
                # One who is listed although the last file lacked them too was kept, or brought back, by hand.
                usual = is_whole and not player.imported.get("withdrawn")
                gone.append(Gone(player, comparison.roster, usual, self.answers.withdraw.get(str(player.pk), usual)))
        return gone[:MOST_GONE]


def preview_table(*, roster: Roster, table: Table, post: QueryDict) -> Preview:
    posted = posted_choices(post, table)
    recalled = None if posted else recall(roster.league, table)
    choices = replace(posted or recalled or first_choices(table), all_divisions=True, lenient=True)
    if roster.options.lower_is_stronger:
        choices = replace(choices, lower_is_stronger={"": True, **choices.lower_is_stronger})
    reading = parse_table(partial(read_players, table, choices), table, league=roster.league)
    return Preview(roster, post, choices, reading, remembered=recalled is not None)


def apply_preview(*, preview: Preview, move: Mover) -> list[Comparison]:
    check_size(preview.reading.players)
    return _apply(preview, move)


@transaction.atomic
def _apply(preview: Preview, move: Mover) -> list[Comparison]:
    # Locked before comparing, so that a double click finds the first click's players and adds nobody twice.
    league = League.objects.select_for_update().get(pk=preview.roster.league_id)
    if preview.reading.questions:
        raise UserError(_("Answer the question above first."))
    if not preview.comparisons:
        raise UserError(_("There is nobody to import."))
    # The roster can have changed since the page was drawn, and nobody is withdrawn unseen.
    gone = [
        each for each in preview.gone if str(each.player.pk) in preview.answers.withdraw or "shown" not in preview.post
    ]
    for comparison in preview.comparisons:
        _name_after_division(comparison, preview.destinations)
        for match in comparison.arrivals:
            match.player = move(match.player, comparison.roster)
    for comparison in preview.comparisons:
        own = [each for each in gone if each.roster is comparison.roster]
        store(
            comparison=comparison,
            reading=preview.reading,
            withdrawn=[each.player for each in own if each.withdrawn],
            kept=[each.player for each in own if each.usually_withdrawn and not each.withdrawn],
            is_direction_chosen=any(preview.choices.lower_is_stronger),
        )
    remember(league=league, reading=preview.reading, choices=preview.choices)
    return preview.comparisons


def _name_after_division(comparison: Comparison, destinations: Destinations) -> None:
    roster = comparison.roster
    in_file = {fold(division.name) for division in destinations.divisions}
    if roster.pk is None:
        roster.save()
    elif len(comparison.divisions) == 1 and (not roster.division or fold(roster.division) not in in_file):
        is_fresh = not roster.division and not roster.players.filter(is_example=False).exists()
        # A few late registrations of another division do not make the roster theirs.
        if not roster.division or len(comparison.matches) > len(comparison.absent):
            roster.division = comparison.divisions[0]
        if is_fresh and len(destinations.divisions) > 1:
            roster.name = roster.division
        roster.save(update_fields=["division", "name"])
