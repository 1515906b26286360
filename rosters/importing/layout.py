"""Finds the table among a sheet's titles, totals, keys and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from rosters.importing.blanks import is_blank
from rosters.importing.genders import is_gender
from rosters.importing.headers import hint
from rosters.importing.meanings import NAMING
from rosters.importing.messages import Message, gettext_noop, listed, shortened
from rosters.importing.names import fold
from rosters.importing.numbers import looks_numeric, parse_number
from rosters.importing.reading import Row
from rosters.importing.roles import is_role
from rosters.importing.scales import is_scale_word

TOP = 40  # Rows in which to look for the header.
_TOTAL = re.compile(
    r"(?:(?:grand|team|overall|sub) ?)?(?:totals?|sum|averages?|avg|mean|median|count|summe|gesamt|durchschnitt|"
    r"moyenne|promedio|totaal|totale|итого|合计|合計|总计|平均)(?: (?:players|rating|score|of .*))?"
    r"[.:]?(?: ?\(?\d[\d.,]*\)?)?"
    r"(?: players)?|\d+ (?:players|rows|records)"
)
_OTHER_TABLE = re.compile(r"(?:key|legend|notes?|coaches|staff|volunteers|summary|wait ?(?:ing )?list|scale):?")
_HEADING = re.compile(
    r"(?:boys|girls|men|women|players|forwards|defen[cs]e|defenders|midfielders|goalies|keepers|goalkeepers|subs|"
    r"reserves|team \w{1,2}|u-?\d\d?(?: \w+)?|\d\d?u(?: \w+)?)|[^,;]*:"
)
_OCCASION = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tonight|roster|list|league|draft|tryouts?|players|teams|20\d\d|"
    r"\d+ ?[ap]m)\b"
)
_FOOTNOTE = re.compile(r"[*#†©]|(?:notes?|source|generated|exported|printed|report|last updated|updated|page)\b[ :].")


def find_header(rows: Sequence[Row]) -> int | None:
    """The position of the header among the rows."""
    top = rows[:TOP]
    score = cache(lambda at: _header_score(top[at], rows[at + 1 : at + 21]))
    # The first row that is plainly a header, or else the likeliest.
    plain = (at for at in range(len(top)) if score(at) >= 3)
    at = next(plain, None)
    at = max(range(len(top)), key=score, default=None) if at is None else at
    if at is None or not (best := score(at)):
        return _unknown_header(top)
    if best < 3 and at and not _stands_over_numbers(top[at], top[at + 1 :]) and not _are_titles(top[:at], top[at]):
        # One word that could head a column, far down a plain list, is somebody's name.
        return None
    # A row of group names can sit right above the real header.
    while at + 1 < len(top) and score(at + 1) >= score(at) and filled(top[at + 1]) >= filled(top[at]):
        at += 1
    return at


def filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def is_total(text: str) -> bool:
    return len(text) < 40 and bool(_TOTAL.fullmatch(fold(text)))


def is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(fold(text)))


def is_sentence(text: str) -> bool:
    return len(text.split()) > 6 or bool(_FOOTNOTE.match(fold(text)) and len(text.split()) > 2)


def left_out_note(rows: Sequence[Row]) -> tuple[Message, ...]:
    if not rows:
        return ()
    lines = (f"{row.line} “{shortened(' '.join(filter(None, row.cells)), 40)}”" for row in rows)
    return (Message(gettext_noop("Left out as titles, totals or notes: line %(lines)s."), lines=listed(lines)),)


def split_body(rows: Sequence[Row], header: Row | None) -> tuple[list[Row], list[Row]]:
    """The rows of data, and the rest. All must be as wide as the header."""
    if not rows:
        return [], []
    shape = _Shape(rows, header)
    body: list[Row] = []
    rest: list[Row] = []
    ended = False
    for block in _blocks(rows):
        ended = ended or (len(body) > 1 and shape.is_another_table(block))
        for row in block:
            (rest if ended or shape.is_furniture(row, first=row is rows[0]) else body).append(row)
    if len(body) > 2 and shape.sums_up(body[-1], body[:-1]):
        rest.append(body.pop())
    return body, rest


def split_titles(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """For a list with no header: the lines of players, and the headings, totals and notes among them."""
    with_values = sum(filled(row) > 1 for row in rows)
    blocks = _blocks(rows)
    players: list[Row] = []
    rest: list[Row] = []
    for row in rows:
        opening, alone = next(filter(None, row.cells)), filled(row) == 1
        # Only its place marks "Spring draft" as a title: above the one gap in a list where all others have values.
        on_top = row is rows[0] and len(blocks) == 2 and len(blocks[0]) == 1 and with_values == len(rows) - 1 > 2
        title = on_top or is_heading(opening) or is_sentence(opening) or (row is rows[0] and _is_occasion(opening))
        (rest if is_total(opening) or (alone and title) else players).append(row)
    return players, rest


def _are_titles(rows: Sequence[Row], header: Row) -> bool:
    gap = rows[-1].line + rows[-1].length < header.line
    return gap or all(filled(row) < filled(header) or _is_occasion(row.cells[0]) for row in rows)


def _is_occasion(text: str) -> bool:
    return " " in text and bool(_OCCASION.search(fold(text)))


def _header_score(row: Row, below: Sequence[Row]) -> int:
    cells = [cell for cell in row.cells if cell]
    if sum(parse_number(cell) is not None for cell in cells) * 2 >= len(cells) + (len(cells) > 3):
        return 0
    # A word that comes again further down its column, such as "Player" among roles, is a value.
    again = Counter(
        at for other in below for at, pair in enumerate(zip(row.cells, other.cells, strict=False)) if pair[0] == pair[1]
    )
    meanings = {found.meaning for at, cell in enumerate(row.cells) if cell and again[at] < 3 and (found := hint(cell))}
    widths = sorted(filled(other) for other in below)
    if widths and len(cells) * 2 <= widths[len(widths) // 2] and len(meanings) < 2:
        return 0
    if meanings & NAMING:
        return len(meanings) + 1
    return len(meanings) if len(cells) > 1 and (len(meanings) > 1 or _stands_over_numbers(row, below)) else 0


def _unknown_header(top: Sequence[Row]) -> int | None:
    """Words that we do not know are still a header when they stand over columns of numbers."""
    at = next((at for at, row in enumerate(top) if filled(row) > 1), None)
    if at is None:
        return None
    cells = [cell for cell in top[at].cells if cell]
    if any(looks_numeric(cell) or is_gender(cell) or is_role(cell) or is_scale_word(cell) for cell in cells):
        return None
    regular = all(len(row.cells) == len(top[at].cells) for row in top[at : at + 4])
    return at if regular and len(top) > at + 2 and _stands_over_numbers(top[at], top[at + 1 :]) else None


def _stands_over_numbers(row: Row, below: Sequence[Row]) -> bool:
    return any(not is_blank(row.cells[at]) for at in _numeric_columns(below, len(row.cells)))


def _numeric_columns(rows: Sequence[Row], width: int) -> list[int]:
    columns = []
    for at in range(width):
        cells = [row.cells[at] for row in rows if at < len(row.cells) and not is_blank(row.cells[at])]
        if cells and sum(map(looks_numeric, cells)) >= 0.8 * len(cells):
            columns.append(at)
    return columns


def _blocks(rows: Sequence[Row]) -> list[list[Row]]:
    """Runs of rows with no empty line between them."""
    blocks: list[list[Row]] = []
    next_line = 0
    for row in rows:
        if row.line > next_line:
            blocks.append([])
        blocks[-1].append(row)
        next_line = row.line + row.length
    return blocks


class _Shape:
    """What the first rows of a table look like, to hold the later ones against."""

    def __init__(self, rows: Sequence[Row], header: Row | None) -> None:
        first_block = _blocks(rows)[0]
        sample = (first_block if len(first_block) > 2 else rows)[:TOP]
        cells = header.cells if header else ()
        self.header = tuple(map(fold, cells))
        self.numeric = _numeric_columns(sample, len(rows[0].cells))
        self.names = [at for at, cell in enumerate(cells) if (found := hint(cell)) and found.meaning in NAMING]
        self.usually_filled = sorted(map(filled, sample))[len(sample) // 2]

    def is_furniture(self, row: Row, *, first: bool) -> bool:
        opening = next(cell for cell in row.cells if cell)
        if self._repeats_header(row) or self._is_total(row, opening):
            return True
        if filled(row) == 1 and self._named(row):
            return is_heading(opening) or is_sentence(opening) or _OTHER_TABLE.fullmatch(fold(opening)) is not None
        if filled(row) == 1:
            is_numbering = opening == row.cells[0] and opening.rstrip(".").isdigit()
            return is_numbering or (self.usually_filled > 1 and not looks_numeric(opening))
        # Units under the header: "(1-5)", "years".
        units = not self._named(row) or opening.startswith(("(", "["))
        return first and units and all(parse_number(cell) is None for cell in row.cells)

    def is_another_table(self, block: Sequence[Row]) -> bool:
        opening = next(cell for cell in block[0].cells if cell)
        if filled(block[0]) == 1 and _OTHER_TABLE.fullmatch(fold(opening)):
            return True
        rows = [row for row in block[:TOP] if not self.is_furniture(row, first=False)]
        if len(rows) < 2 or any(map(self._repeats_header, block[:2])):
            return False
        misfits = [self._has_words_for_numbers(row) or not self._named(row) for row in rows]
        known_words = sum(hint(cell) is not None for cell in rows[0].cells if cell) * 2 >= filled(rows[0])
        own_header = self._all_words(rows[0]) and (known_words or _stands_over_numbers(rows[0], rows[1:]))
        return all(misfits) or (own_header and (misfits[0] or known_words))

    def sums_up(self, row: Row, above: Sequence[Row]) -> bool:
        """True of a totals row that has no label."""
        if self._named(row):
            return False
        for at in self.numeric:
            numbers = [number for other in above if (number := parse_number(other.cells[at])) is not None]
            value, total = parse_number(row.cells[at]), sum(numbers, Decimal(0))
            if (
                numbers
                and value is not None
                and (value == total or abs(value - total / len(numbers)) < Decimal("0.051"))
            ):
                return True
        return False

    def _named(self, row: Row) -> bool:
        return not self.names or any(row.cells[at] for at in self.names)

    def _is_total(self, row: Row, opening: str) -> bool:
        names = [row.cells[at] for at in self.names if row.cells[at]]
        return all(map(is_total, names)) if names else is_total(opening)

    def _repeats_header(self, row: Row) -> bool:
        return bool(self.header) and all(fold(cell) == name for cell, name in zip(row.cells, self.header, strict=True))

    def _has_words_for_numbers(self, row: Row) -> bool:
        return any(not is_blank(row.cells[at]) and not looks_numeric(row.cells[at]) for at in self.numeric)

    def _all_words(self, row: Row) -> bool:
        return filled(row) > 1 and not any(map(looks_numeric, row.cells))
