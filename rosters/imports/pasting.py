"""A plain list, added to a roster at once and without a preview."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils.translation import gettext

from rosters.importing.choices import Choices
from rosters.importing.delimited import LINE_END
from rosters.importing.meanings import Meaning
from rosters.importing.messages import UnreadableError
from rosters.importing.names import fold
from rosters.importing.reader import read
from rosters.importing.reading import Reading, ReadPlayer, Table
from rosters.importing.repeats import are_different_people
from rosters.imports.comparing import Comparison
from rosters.imports.storing import store
from rosters.leagues.errors import UserError
from rosters.models import Player, Roster

# With any of these, a person should see what will be stored before it is.
_NEEDS_A_LOOK = frozenset({Meaning.OTHER, Meaning.ID, Meaning.BIRTH_DATE, Meaning.DIVISION, Meaning.HOUSEHOLD})


@dataclass(frozen=True)
class Paste:
    text: str
    reading: Reading = field(default_factory=lambda: Reading(Table((), ())))
    # Those to be added, and those skipped because the paste or the roster has their name already.
    players: tuple[ReadPlayer, ...] = ()
    repeats: tuple[ReadPlayer, ...] = ()
    # Why nothing at all could be read.
    error: str = ""

    @property
    def needs_preview(self) -> bool:
        return bool(self.reading.questions or self.reading.meanings & _NEEDS_A_LOOK)

    @property
    def problems(self) -> list[str]:
        return [problem.message.render(gettext) for problem in self.reading.problems]

    @property
    def notes(self) -> list[str]:
        skipped = {player.line for player in self.repeats}
        remarks = (remark.message for remark in self.reading.remarks if remark.line not in skipped)
        return [note.render(gettext) for note in (*self.reading.general_notes, *remarks)]

    @property
    def fields(self) -> list[str]:
        return [gettext(label) for label in dict.fromkeys(column.meaning.label for column in self.reading.columns)]

    @property
    def left_over(self) -> str:
        """What goes back into the box after adding: the lines that were not taken, under their header if any."""
        if self.error:
            return self.text
        lines = LINE_END.split(self.text)
        added = {player.line for player in self.players}
        wanted = self.reading.problem_lines | {player.line for player in self.repeats}
        left = [lines[line - 1] for line in sorted(wanted - added) if line <= len(lines)]
        # One line can hold many names.
        left += [player.name for player in self.repeats if player.line in added]
        header = self.reading.table.header_line
        return "\n".join([lines[header - 1], *left] if left and 0 < header <= len(lines) else left)


def read_paste(text: str, *, roster: Roster | None = None, keep_both: bool = False) -> Paste:
    """Stores nothing. Without a roster, only repeats within the text are found."""
    if not text.strip():
        return Paste(text)
    try:
        reading = read(text, Choices(keep_both=keep_both, kept=None))
    except UnreadableError as error:
        return Paste(text, error=error.message.render(gettext))
    paste = Paste(text, reading, reading.players, reading.repeats)
    return paste if roster is None or keep_both else _without_those_in(roster, paste)


@transaction.atomic
def add_paste(*, roster: Roster, text: str, keep_both: bool = False) -> Paste:
    """Adds the lines that can be read, unless the paste needs a preview. Then it adds nobody."""
    roster = Roster.objects.select_for_update().get(pk=roster.pk)
    paste = read_paste(text, roster=roster, keep_both=keep_both)
    if paste.players and not paste.needs_preview:
        try:
            store(comparison=Comparison(roster, new=list(paste.players)), reading=paste.reading)
        except UserError as error:
            return Paste(text, error=str(error))
    return paste


def _without_those_in(roster: Roster, paste: Paste) -> Paste:
    present: dict[str, list[Player]] = defaultdict(list)
    for player in roster.players.listed().filter(is_example=False).only("roster", "name", "platform_id", "birth_date"):
        present[fold(player.name)].append(player)
    new: list[ReadPlayer] = []
    repeats = list(paste.repeats)
    for row in paste.players:
        is_new = all(are_different_people(row, player) for player in present.get(fold(row.name), []))
        (new if is_new else repeats).append(row)
    return replace(paste, players=tuple(new), repeats=tuple(sorted(repeats, key=lambda row: row.line)))
