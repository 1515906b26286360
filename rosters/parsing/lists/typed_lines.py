"""A typed or pasted line to its values: "3. Ana Holt - F - 4" gives Ana Holt, F and 4."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rosters.common.limits import MAX_COLUMNS, MAX_PLAYERS
from rosters.common.messages import Message, UnreadableError, gettext_noop
from rosters.common.spreadsheets import unguard
from rosters.common.text import tidy
from rosters.parsing.files.delimited import check_size, parse
from rosters.parsing.lists.known import Known
from rosters.parsing.lists.people import one_person_a_row
from rosters.parsing.lists.remarks import is_remark, without_remarks
from rosters.parsing.lists.values import is_value, says_if_playing, with_trailing_values
from rosters.parsing.results import FileRow
from rosters.parsing.values.decimals import parse_number

_MARKER = re.compile(
    r"\s*(?:\(?#?\d{1,4}\s?(?:[.)、．）º°](?!\d)|[:\-–](?: |(?=[^\W\d])))|#\d{1,4}\s|\d\ufe0f?\u20e3|"
    r"[-–—*+>]\s|[•·◦▪●○‣⁃✓✔✅☐☑]\ufe0f?|"
    r"[-*](?=[^\W\d_]))\s*(?:\[[ xX]?\]\s*)?"
)
_BARE_NUMBER = re.compile(r"\s*\d{1,4} +(?=[^\W\d_])")
_SEPARATOR = re.compile(r"[\t,，;；、|]")
_LOOSE_SEPARATOR = re.compile(
    r" (?:[-–—=→]|[-=]>) |(?!(?<=\d):[0-5]\d\b) ?[:：] ?|"
    r"(?<=[^\W\d])(?:[-–—]| ?=| /| ?\.{3,}+| ?…++) ?(?=\d[\d.,]*$)|(?<=[^\W\d]) (?=<[^<>@ ]++@)"
)
_TICK = re.compile(r" ?[✓✔✅☑👍]\ufe0f?")
# A chat's bold type, or a mention.
_DRESSED = re.compile(r"[*_]([^*_]+)[*_]|@(.+)")
_NUMBER_FIRST = re.compile(r"\s*(\d{1,3}) +(?:[-–:] )?([^\W\d_][^\d]*)")
_DASH_BEFORE_NUMBER = re.compile(r"(?<=[^\W\d]) -(?=\d[\d.,]*\s*$)")
_BRACKETS = re.compile(r"(.*\S) ?[(\[（]([^()\[\]]+)[)\]）]")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d+),(\d{1,2})(?![\d.]|,\d)")
_LONGEST_LINE = 2_000


def split_typed(lines: Sequence[str], known: Known) -> tuple[list[FileRow], list[FileRow]]:
    """The lines of the list, and the chatter around it."""
    numbered = [(number, line) for number, line in enumerate(lines, 1) if tidy(line)]
    if len(numbered) > 2 * MAX_PLAYERS:
        template = gettext_noop("This list has %(count)s lines. The limit is %(limit)s players.")
        raise UnreadableError(Message(template, count=f"{len(numbered):,}", limit=f"{MAX_PLAYERS:,}"))
    if rated := _with_ratings_first(numbered):
        return rated, []
    numbered = _with_dashes_spaced(numbered)
    marker = _BARE_NUMBER if all(_BARE_NUMBER.match(line) for _, line in numbered[1:] or numbered) else _MARKER
    marked = [number for number, line in numbered if marker.match(line)]
    is_list = len(marked) >= max(2, len(numbered) / 2)
    rows, chatter = [], []
    for number, line in numbered:
        outside = is_list and (number < marked[0] or (number > marked[-1] and not tidy(lines[marked[-1]])))
        found = marker.match(line)
        text = _TICK.sub("", line[found.end() :] if found else line)
        cells = (tidy(text),) if known.players.named(text) else _cells(text)
        check_size(rows=len(numbered), columns=len(cells))
        if outside and not any(parse_number(cell) is not None for cell in cells[1:]) and not known.players.named(text):
            chatter.append(FileRow(number, (tidy(line),)))
        elif any(cells):
            rows.append(FileRow(number, cells))
    rows, remarks = without_remarks(_undressed(one_person_a_row(rows, known)), known)
    return with_trailing_values(rows, known), [*chatter, *remarks]


def _with_ratings_first(numbered: Sequence[tuple[int, str]]) -> list[FileRow]:
    """Numbers before the names count the lines or are shirt numbers, unless they jump about and come again."""
    found = [(number, parts) for number, line in numbered if (parts := _NUMBER_FIRST.fullmatch(line))]
    numbers = [int(parts[1]) for _, parts in found]
    jumps = sum(after not in (1, before + 1) for before, after in pairwise(numbers))
    if len(found) < len(numbered) or len(set(numbers)) == len(numbers) or jumps * 2 < len(numbers):
        return []
    return [FileRow(number, (parts[1], *_cells(parts[2]))) for number, parts in found]


def _with_dashes_spaced(numbered: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """One "Ana -4" is a handicap. Before every number, the dash only separates."""
    rated = [line for _, line in numbered if line.rstrip()[-1:].isdigit()]
    if len(rated) < 3 or not all(map(_DASH_BEFORE_NUMBER.search, rated)):
        return numbered
    return [(number, _DASH_BEFORE_NUMBER.sub(" - ", line)) for number, line in numbered]


def _undressed(rows: list[FileRow]) -> list[FileRow]:
    dressed = {row: found[1] or found[2] for row in rows if (found := _DRESSED.fullmatch(row.cells[0]))}
    if len(dressed) < max(2, len(rows) / 2):
        return rows
    return [FileRow(row.line, (dressed.get(row, row.cells[0]), *row.cells[1:])) for row in rows]


def _cells(line: str) -> tuple[str, ...]:
    line = line.strip()
    if line.startswith('"') and (rows := parse([line], "\t" if "\t" in line else ",")):
        return rows[0].cells
    # A comma between digits is a decimal comma unless it is just like the commas that separate.
    if len(line) < _LONGEST_LINE and not re.search(r",(?! )", _DECIMAL_COMMA.sub("", line)):
        line = _DECIMAL_COMMA.sub(r"\1.\2", line)
    parts = [tidy(part) for part in _SEPARATOR.split(line, MAX_COLUMNS)]
    return tuple(unguard(cell) for part in parts for cell in _loosely(part))


def _loosely(part: str) -> list[str]:
    if len(part) > _LONGEST_LINE or part.endswith(":"):
        return [part]
    cells = []
    for piece in _LOOSE_SEPARATOR.split(part):
        bracketed = _BRACKETS.fullmatch(piece)
        cells += [bracketed[1], bracketed[2]] if bracketed and _is_no_part_of_a_name(bracketed[2]) else [piece]
    if len(cells) == 1 and part.count("(") != part.count(")"):
        return [cell.strip() for cell in re.split(r"[()]", part) if cell.strip()]
    return [cell.strip() for cell in cells]


def _is_no_part_of_a_name(text: str) -> bool:
    return is_value(text) or is_remark(text) or says_if_playing(text) is not None
