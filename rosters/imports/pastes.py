"""A plain list, added to a roster at once and without a preview. What it adds counts as typed, not as imported."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from django.db import transaction
from django.utils.translation import gettext

from rosters.common.errors import UserError
from rosters.common.messages import UnreadableError
from rosters.common.text import tidy
from rosters.imports import fields
from rosters.imports.changes import Changes
from rosters.imports.read_jobs import parse
from rosters.imports.save import check_size, store_typed
from rosters.matching.names import name_key
from rosters.matching.players import Directory
from rosters.models import Player, Roster
from rosters.parsing.choices import Choices
from rosters.parsing.columns.account import account_of
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.files.delimited import LINE_END
from rosters.parsing.lists.known import NOTHING, Known
from rosters.parsing.reader import read
from rosters.parsing.repeats import are_different_people
from rosters.parsing.results import Reading, ReadPlayer, Table
from rosters.players import set_withdrawn
from rosters.typed_names import known_of

# With any of these, a person should see what will be stored before it is.
_NEEDS_A_LOOK = frozenset({Meaning.OTHER, Meaning.ID, Meaning.BIRTH_DATE, Meaning.DIVISION, Meaning.HOUSEHOLD})


@dataclass(frozen=True)
class Paste:
    text: str
    reading: Reading = field(default_factory=lambda: Reading(Table((), ())))
    # Those to be added, and those skipped because the paste or the roster has their name already.
    players: tuple[ReadPlayer, ...] = ()
    repeats: tuple[ReadPlayer, ...] = ()
    # Those who have the name of a removed player, each with that player.
    removed: tuple[tuple[ReadPlayer, Player], ...] = ()
    brought_back: int = 0
    # Why nothing at all could be read.
    error: str = ""

    @property
    def needs_preview(self) -> bool:
        return bool(self.reading.questions or self.reading.meanings & _NEEDS_A_LOOK)

    @property
    def faults(self) -> list[str]:
        return [fault.message.render(gettext) for fault in self.reading.faults]

    @property
    def notes(self) -> list[str]:
        skipped = {player.line for player in self.repeats}
        remarks = (remark.message for remark in self.reading.remarks if remark.line not in skipped)
        return [note.render(gettext) for note in (*self.reading.general_notes, *remarks)]

    @property
    def fields(self) -> list[str]:
        return [gettext(meaning.label) for meaning in Meaning if self.reading.has(meaning)]

    @property
    def account(self) -> list[str]:
        """Under a header, which column became which of the fields."""
        return [note.render(gettext) for note in account_of(self.reading)] if self.reading.table.has_header else []

    @property
    def repeated_names(self) -> list[str]:
        return [row.name for row in self.repeats]

    @property
    def removed_players(self) -> list[Player]:
        return [player for _row, player in self.removed]

    @property
    def repeated_lines(self) -> str:
        return self._lines_of(self.repeats)

    @property
    def removed_lines(self) -> str:
        return self._lines_of([row for row, _player in self.removed])

    @property
    def left_over(self) -> str:
        """What goes back into the box after adding: the lines that were not taken."""
        held_back = [*self.repeats, *(row for row, _player in self.removed)]
        return self.text if self.error else self._lines_of(held_back, self.reading.faulty_lines)

    def _lines_of(self, rows: Sequence[ReadPlayer], further: frozenset[int] = frozenset()) -> str:
        """The text that would add only these, under its header if it has one."""
        lines = LINE_END.split(self.text)
        wanted = {id(row) for row in rows}
        shared = {row.line for row in self.reading.players if id(row) not in wanted}
        whole = (further | {row.line for row in rows}) - shared
        left = [lines[line - 1] for line in sorted(whole) if line <= len(lines)]
        # One line can hold many names.
        left += [row.name for row in rows if row.line in shared]
        header = self.reading.table.header_line
        return "\n".join([lines[header - 1], *left] if left and 0 < header <= len(lines) else left)


def read_paste(text: str, *, roster: Roster | None = None, keep_both: bool = False) -> Paste:
    """Stores nothing. A roster that is not yet saved lends only its options."""
    paste = _read(text, roster, _known_to(roster) if text.strip() else NOTHING, keep_both)
    return _against(roster, paste) if roster and roster.pk and not keep_both else paste


def read_line(line: str, *, roster: Roster, keep_both: bool) -> Paste:
    """For a box that takes one name. There, "Total" or "Sam Ng, Jr." on its own can only be somebody's name."""
    paste = _read(line, roster, _known_to(roster), keep_both)
    if paste.reading.players or paste.faults or paste.reading.questions or "," in line:
        return paste
    return _read(line, roster, Known(Directory([(0, tidy(line), "")])), keep_both)


def add_paste(*, roster: Roster, text: str, keep_both: bool = False, bring_back: bool | None = None) -> Paste:
    """Adds the lines that can be read, unless the paste needs a preview. Then it adds nobody."""
    paste = _read(text, roster, _known_to(roster) if text.strip() else NOTHING, keep_both)
    if paste.needs_preview or not paste.players:
        return paste
    return store_paste(roster=roster, paste=paste, keep_both=keep_both, bring_back=bring_back)


def store_paste(*, roster: Roster, paste: Paste, keep_both: bool, bring_back: bool | None) -> Paste:
    """Removed players' names bring them back or make new players, as `bring_back` says. With None, they wait."""
    try:
        check_size(paste.players)
        # Made before the lock is taken, which a long list would hold for half as long again.
        changes = Changes(roster, paste.reading)
        prepared = {id(row): changes.of_new(row) for row in paste.players}
        with transaction.atomic():
            roster = Roster.objects.select_for_update().get(pk=roster.pk)
            paste = paste if keep_both else _against(roster, paste)
            if bring_back:
                for row, player in paste.removed:
                    _bring_back(player, row, paste.reading)
                paste = replace(paste, removed=(), brought_back=len(paste.removed))
            elif bring_back is not None:
                paste = replace(paste, removed=(), players=(*paste.players, *(row for row, _player in paste.removed)))
            if paste.players:
                added = [prepared.get(id(row)) or changes.of_new(row) for row in paste.players]
                store_typed(roster=roster, added=added, reading=paste.reading)
    except UserError as error:
        return Paste(paste.text, error=str(error))
    return paste


def _known_to(roster: Roster | None) -> Known:
    if roster is None or roster.pk is None:
        return NOTHING
    return known_of(roster.players.filter(is_example=False).only("roster", "name", "role"))


def _read(text: str, roster: Roster | None, known: Known, keep_both: bool) -> Paste:
    if not text.strip():
        return Paste(text)
    lower_is_stronger = {"": True} if roster and roster.options.lower_is_stronger else {}
    try:
        choices = Choices(keep_both=keep_both, kept=None, known=known, lower_is_stronger=lower_is_stronger)
        reading = parse(partial(read, text, choices), text, league=roster.league if roster and roster.pk else None)
    except UnreadableError as error:
        return Paste(text, error=error.message.render(gettext))
    return Paste(text, reading, reading.players, reading.repeats)


def _against(roster: Roster, paste: Paste) -> Paste:
    """Holds back those whom the roster has, or had."""
    present: dict[str, list[Player]] = defaultdict(list)
    for player in roster.players.filter(is_example=False).defer("kept", "imported").order_by("withdrawn", "-pk"):
        present[name_key(player.name)].append(player)
    new, repeats, removed = [], list(paste.repeats), []
    for row in paste.players:
        same = next((each for each in present[name_key(row.name)] if not are_different_people(row, each)), None)
        if same is None:
            new.append(row)
        elif same.withdrawn:
            removed.append((row, same))
        else:
            repeats.append(row)
    repeats.sort(key=lambda row: row.line)
    return replace(paste, players=tuple(new), repeats=tuple(repeats), removed=tuple(removed))


def _bring_back(player: Player, row: ReadPlayer, reading: Reading) -> None:
    """With whatever the line says about them."""
    set_withdrawn(player=player, withdrawn=False)
    given = {
        name: value for name, value in fields.in_file(row, reading).items() if name in ("rating", "gender", "role")
    }
    for name, value in given.items():
        if value:
            fields.assign(player, name, value)
    player.playing = row.playing
    player.save(update_fields=[*given, "playing"])
