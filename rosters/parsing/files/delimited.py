"""Text to rows of cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

from rosters.common import limits
from rosters.common.messages import Message, UnreadableError, gettext_noop
from rosters.common.spreadsheets import unguard
from rosters.common.text import tidy_lines
from rosters.parsing.results import FileRow

DELIMITERS = ("\t", ";", ",", "，", "|")
LINE_END = re.compile(r"\r{0,2}\n|[\r\u2028\u2029]")
_LONGEST_RECORD = 200  # Lines. A quote that stays open for longer was never meant to open a cell.
_FURNITURE = re.compile(
    r"\s*(?:# [^\W\d][^,;\t]*: .*|```\w*|"
    r"\|?(?:\s*:?-{3,}:?\s*\|)+(?:\s*:?-{3,}:?)?|\"?sep=.\"?[,;\t]*)\s*"
)


def split_lines(text: str) -> list[str]:
    """Comments, code fences, table rules and Excel's "sep=" line become empty, so that the rest keep their numbers."""
    text = text.removeprefix("\ufeff").replace("\x00", "").rstrip()
    lines = LINE_END.split(text, maxsplit=limits.MAX_ROWS * 2)
    check_size(rows=len(lines) // 2 + 1, columns=1)
    return ["" if len(line) < 2_000 and _FURNITURE.fullmatch(line) else line for line in lines]


def parse(lines: Sequence[str], delimiter: str, most: int | None = None) -> list[FileRow]:
    """The rows that hold anything, each numbered by the line it starts on."""

    @cache
    def clean(cell: str) -> str:
        return unguard(tidy_lines(cell))

    rows: list[FileRow] = []
    widest = 0
    for line, cells, length in islice(_records(lines, delimiter), most):
        widest = max(widest, len(cells))
        check_size(rows=len(rows), columns=widest)
        if any(cleaned := tuple(map(clean, cells))):
            rows.append(FileRow(line, cleaned, length))
    return rows


def check_size(*, rows: int, columns: int) -> None:
    if rows > limits.MAX_ROWS:
        template, limit = gettext_noop("This has too many rows. The limit is %(limit)s."), limits.MAX_ROWS
    elif columns > limits.MAX_COLUMNS:
        template, limit = gettext_noop("This has too many columns. The limit is %(limit)s."), limits.MAX_COLUMNS
    elif rows * columns > limits.MAX_CELLS:
        template, limit = gettext_noop("This has too many cells. The limit is %(limit)s."), limits.MAX_CELLS
    else:
        return
    raise UnreadableError(Message(template, limit=f"{limit:,}"))


def _records(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, list[str], int]]:
    at, strays = 0, 0
    while at < len(lines):
        line, length = lines[at], 1
        if '"' not in line:
            cells = line.split(delimiter, limits.MAX_COLUMNS)
        elif quoted := _quoted_record(lines[at : at + (_LONGEST_RECORD if strays < 100 else 1)], delimiter):
            cells, length = quoted
        else:
            cells, strays = _despite_stray_quotes(line, delimiter), strays + 1
        if line.strip():
            yield at + 1, cells, length
        at += length


def _quoted_record(lines: Sequence[str], delimiter: str) -> tuple[list[str], int] | None:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None


def _despite_stray_quotes(line: str, delimiter: str) -> list[str]:
    """One stray quote must not swallow the players on the lines below it."""
    padding = re.compile(rf'" +(?={re.escape(delimiter)}|$)')
    if quoted := _quoted_record([padding.sub('"', line)], delimiter):
        return quoted[0]
    cells = line.split(delimiter, limits.MAX_COLUMNS)
    return [cell.strip().strip('"') if cell.count('"') == 1 else cell for cell in cells]
