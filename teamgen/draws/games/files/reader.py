"""A file of past games, as people keep them, to games with their players' names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from rosters.common import limits
from rosters.common.messages import Message, UnreadableError, first_of, gettext_noop, listed, shortened
from rosters.matching.players import Directory
from rosters.parsing.files.grids import grids_in
from rosters.parsing.results import Fault, FileRow
from rosters.parsing.values.dates import day_comes_first, parse_date
from teamgen.draws.games.files.layouts import Layout, layout_of
from teamgen.draws.games.files.rows import BadRowError, WrittenGame, games_in

# Titles can stand above the header.
ROWS_SEARCHED = 10


@dataclass(frozen=True)
class GamesFile:
    # In the order played.
    games: list[WrittenGame]
    notes: list[Message]
    # Whether a date such as 1/3/2026 could be read either way round.
    dates_in_doubt: bool


def read_games(
    source: bytes | str, known: Directory, *, day_first: bool | None = None, encoding: str = ""
) -> GamesFile:
    """Raises `UnreadableError`, so a file is taken whole or not at all. `known` are the roster's players."""
    grids, notes = grids_in(source, encoding)
    header, rows, layout = _table(grids, known)
    width = len(header.cells)
    faults = [_too_long(row) for row in rows if any(row.cells[width:])]
    rows = [replace(row, cells=(*row.cells, *[""] * width)[:width]) for row in rows if not any(row.cells[width:])]
    dates = [row.cells[layout.date] if layout.date is not None else "" for row in rows]
    evident = _evident_order(dates)
    is_day_first = bool(day_first if day_first is not None else evident)

    games: list[WrittenGame] = []
    left_out: list[int] = []
    day = None
    for row, written in zip(rows, dates, strict=True):
        # People write a night's date once.
        day = parse_date(written, day_first=is_day_first) if written else day
        try:
            found = games_in(row, day, layout, known)
        except BadRowError as error:
            faults.append(Fault(row.line, error.reason))
            continue
        if found and written and day is None:
            template = gettext_noop("“%(text)s” is not a date with a year, such as 2026-03-01.")
            faults.append(Fault(row.line, Message(template, text=shortened(written))))
        games += found
        left_out += [] if found else [row.line]
    _check(games, faults)

    notes += layout.notes
    if left_out:
        template = gettext_noop("These lines lack two sides or a result, and were left out: %(lines)s.")
        notes.append(Message(template, lines=listed(left_out)))
    if evident is None and day_first is None:
        notes.append(Message(gettext_noop("A date such as 1/3/2026 was read with the month first.")))
    return GamesFile(_as_played(games), notes, dates_in_doubt=evident is None)


def _table(grids: list[list[FileRow]], known: Directory) -> tuple[FileRow, list[FileRow], Layout]:
    refusals = []
    for header, below in _possible_headers(grids):
        rows = [row for row in below if row.cells != header.cells]
        try:
            aligned = [row for row in rows if not any(row.cells[len(header.cells) :])]
            return header, rows, layout_of(header, aligned, known)
        except UnreadableError as error:
            refusals.append((header.filled, error))
    if not refusals:
        raise UnreadableError(Message(gettext_noop("There are no games in this file.")))
    raise max(refusals, key=lambda refusal: refusal[0])[1]


def _possible_headers(grids: list[list[FileRow]]) -> Iterator[tuple[FileRow, list[FileRow]]]:
    for at in range(ROWS_SEARCHED):
        candidates = [rows for rows in grids if at + 1 < len(rows)]
        for rows in sorted(candidates, key=lambda rows: -rows[at].filled):
            # A row that has a date is a game.
            if not any(parse_date(cell) for cell in rows[at].cells):
                yield rows[at], rows[at + 1 :]


def _too_long(row: FileRow) -> Fault:
    return Fault(row.line, Message(gettext_noop("it has more cells than the header. Put ; between a team's names.")))


def _evident_order(dates: Sequence[str]) -> bool | None:
    """Whether the day comes first. Where no number above 12 shows it, the reading that keeps the rows in order does."""
    if (shown := day_comes_first(dates)) is not None:
        return shown

    def is_in_order(day_first: bool) -> bool:
        days = [day for text in dates if (day := parse_date(text, day_first=day_first))]
        return days in (sorted(days), sorted(days, reverse=True))

    return is_in_order(True) if is_in_order(True) != is_in_order(False) else None


def _check(games: list[WrittenGame], faults: list[Fault]) -> None:
    if faults:
        raise UnreadableError(first_of([fault.message for fault in sorted(faults, key=lambda fault: fault.line)]))
    if len(games) > limits.MAX_GAMES:
        template = gettext_noop("This file has %(count)s games. The limit is %(limit)s.")
        raise UnreadableError(Message(template, count=f"{len(games):,}", limit=f"{limits.MAX_GAMES:,}"))


def _as_played(games: list[WrittenGame]) -> list[WrittenGame]:
    """In a file that has the newest at the top, a night's games run upwards too."""
    days = [game.day for game in games if game.day]
    direction = -1 if days and days[0] > days[-1] else 1
    return sorted(games, key=lambda game: (game.day or date.min, direction * game.line))
