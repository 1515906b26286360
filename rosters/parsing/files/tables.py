"""Any file or paste to a table of text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rosters.common import limits
from rosters.common.messages import Message, UnreadableError, gettext_noop, listed, quoted, shortened
from rosters.common.text import fold, tidy
from rosters.parsing.columns.headers import meaning_of
from rosters.parsing.columns.meanings import REQUESTS, Meaning
from rosters.parsing.files import delimited, table_bounds
from rosters.parsing.files.own_files import is_own_file
from rosters.parsing.files.plain_text import decode, encoding_note
from rosters.parsing.files.sections import said_by_heading, under_headings
from rosters.parsing.files.sheet_choice import EVERY_SHEET, WhichSheetError, choose_sheet, join_sheets
from rosters.parsing.files.titles import could_be_title, split_titles
from rosters.parsing.lists import any_order
from rosters.parsing.lists.known import NOTHING, Known
from rosters.parsing.lists.people import join_lone_names
from rosters.parsing.lists.typed_lines import split_typed
from rosters.parsing.results import Fault, FileRow, Table
from rosters.parsing.values.decimals import looks_numeric

WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    source: bytes | str,
    sheet: str | None = None,
    *,
    divisions: bool = False,
    encoding: str = "",
    known: Known = NOTHING,
) -> Table:
    """With `divisions`, a workbook's sheets can be read together, one division each."""
    check_length(source)
    if isinstance(source, str):
        table = _from_text(source, known)
    elif source.startswith(WORKBOOK_SIGNS):
        table = _from_workbook(source, sheet, divisions)
    else:
        text, encoding = decode(source, encoding)
        table = _from_text(text, known)
        table = replace(table, notes=(*encoding_note(encoding), *table.notes), encoding=encoding)
    if not table.rows and not table.faults and not table.sheets[1:]:
        raise nothing_to_read(table)
    return table


def check_length(source: bytes | str) -> None:
    if len(source) > limits.MAX_BYTES:
        template = gettext_noop("This file is too large. The limit is %(megabytes)d MB.")
        raise UnreadableError(Message(template, megabytes=limits.MAX_BYTES // 2**20))


def nothing_to_read(table: Table) -> UnreadableError:
    if table.has_header:
        return UnreadableError(Message(gettext_noop("There is a header, but no players below it.")))
    return UnreadableError(Message(gettext_noop("This is empty: there are no players in it.")))


def _from_workbook(data: bytes, wanted: str | None, divisions: bool) -> Table:
    from rosters.parsing.files.workbooks import read_sheets

    sheets = read_sheets(data)
    names = tuple(sheet.name for sheet in sheets)
    every = divisions and wanted == EVERY_SHEET
    if wanted and not every:
        sheets = [sheet for sheet in sheets if fold(sheet.name) == fold(wanted)]
        if not sheets:
            template = gettext_noop("No sheet called “%(wanted)s” holds anything. Which of %(sheets)s is it?")
            ask = Message(template, wanted=wanted, sheets=quoted(names))
            raise WhichSheetError(ask, names)
    shown = [sheet for sheet in sheets if not sheet.hidden] or sheets
    tables = [replace(_from_cells(sheet.rows), sheet=sheet.name, sheets=names) for sheet in shown]
    if len(tables) <= 1:
        return tables[0] if tables else Table((), ())
    return join_sheets(tables) if every else choose_sheet(tables, divisions=divisions)


def _from_cells(rows: Sequence[FileRow]) -> Table:
    rows = _without_empty_columns(rows)
    if rows and len(rows[0].cells) == 1 and sum("," in row.cells[0] or ";" in row.cells[0] for row in rows) > 1:
        # CSV that was opened with the wrong separator, and saved with each line in one cell.
        by_line = {row.line: tidy(row.cells[0]) for row in rows}
        return _from_text(
            "\n".join(by_line.get(line, "") for line in range(1, min(rows[-1].line, limits.MAX_ROWS) + 1))
        )
    at = table_bounds.find_header(rows)
    return _headerless(rows, [], NOTHING) if at is None else _headed(rows, at)


def _from_text(text: str, known: Known = NOTHING) -> Table:
    if text.lstrip().startswith("<"):
        from rosters.parsing.files.web_tables import is_web_table, read_web_table

        if is_web_table(text):
            return _from_cells(read_web_table(text))
    lines = delimited.split_lines(text)
    tops = {
        mark: delimited.parse(lines, mark, most=table_bounds.TOP + 20) for mark in delimited.DELIMITERS if mark in text
    }
    tops = tops or {",": delimited.parse(lines, ",", most=table_bounds.TOP + 20)}
    headers = {mark: at for mark, top in tops.items() if (at := table_bounds.find_header(top)) is not None}
    # A listed player can be called anything, even "Player".
    headers = {mark: at for mark, at in headers.items() if not known.players.named(tops[mark][at].opening)}
    if headers:
        mark = max(headers, key=lambda mark: _header_fit(tops[mark][headers[mark]]))
        rows = delimited.parse(lines, mark)
        if len(rows[headers[mark]].cells) > 1:
            return _headed(rows, headers[mark], mark)
        return _single_column(lines, rows[: headers[mark] + 1], known)
    marks = ("\t", ";", ",") if any(row.length > 1 for row in tops.get(",", [])) else ("\t", ";")
    for mark in () if known.picking else marks:
        if mark in tops and sum(len(row.cells) > 1 for row in tops[mark]) >= 0.9 * len(tops[mark]):
            return _headerless(_without_empty_columns(delimited.parse(lines, mark)), [], known)
    return _headerless(*split_typed(lines, known), known, last_first=", " in text)


def _header_fit(header: FileRow) -> tuple[bool, int, int]:
    return header.filled > 1, sum(meaning_of(cell) is not None for cell in header.cells), len(header.cells)


def _single_column(lines: Sequence[str], above: Sequence[FileRow], known: Known) -> Table:
    """Under a lone "Name" or "Players", people write lines as freely as under no header."""
    start = above[-1].line
    rows, chatter = split_typed([""] * start + list(lines[start:]), known)
    if any(len(row.cells) > 1 or said_by_heading(row.opening).keys() == {Meaning.PLAYING} for row in rows):
        return _headerless(rows, [*above, *chatter], known, last_first=True)
    table = _headed([above[-1], *rows], 0)
    return replace(table, notes=(*table_bounds.left_out_note([*above[:-1], *chatter]), *table.notes))


def _headed(rows: Sequence[FileRow], at: int, mark: str = "") -> Table:
    header = rows[at]
    faults: list[Fault] = []
    below = [_tidied(row, header, mark) for row in rows[at + 1 :]] if mark else list(rows[at + 1 :])
    if mark in (",", "，"):
        faults = [_too_long(row, header) for row in below if any(row.cells[len(header.cells) :])]
        below = [row for row in below if not any(row.cells[len(header.cells) :])]
    header, *below = _without_empty_columns([header, *below])
    given = tuple(map(tidy, header.cells))
    own = at == 0 and is_own_file(given, below)
    body, rest = (below, []) if own else table_bounds.split_body(below, header)
    notes = table_bounds.left_out_note([*rows[:at], *rest])
    return Table(_labels(given), tuple(body), given, header.line, notes=notes, faults=tuple(faults), is_own=own)


def _tidied(row: FileRow, header: FileRow, mark: str) -> FileRow:
    """Puts right what people do when they type lines under a header by hand."""
    cells, extra = row.cells, len(row.cells) - len(header.cells)
    if len(cells) == 1 and any(other in cells[0] for other in ",，") and any(map(looks_numeric, cells[0].split(","))):
        return FileRow(row.line, tuple(map(tidy, cells[0].replace("，", ",").split(","))))
    if extra <= 0 or mark != "," or not any(cells[-extra:]):
        return row
    if meaning_of(header.cells[-1]) in REQUESTS:
        return FileRow(row.line, (*cells[: -extra - 1], ", ".join(cells[-extra - 1 :])))
    if extra == 1 and meaning_of(header.cells[0]) == Meaning.NAME and " " not in cells[0] and cells[1].istitle():
        return FileRow(row.line, (f"{cells[0]}, {cells[1]}", *cells[2:])) if len(cells[1]) > 1 else row
    return row


def _too_long(row: FileRow, header: FileRow) -> Fault:
    template = gettext_noop(
        "“%(line)s” has %(found)d values, but the header has %(expected)d. Put quotes around a value with a comma."
    )
    text = ",".join(row.cells)[:120]
    return Fault(row.line, Message(template, line=text, found=len(row.cells), expected=len(header.cells)), value=text)


def _headerless(rows: Sequence[FileRow], chatter: list[FileRow], known: Known, *, last_first: bool = False) -> Table:
    rows, titles = split_titles(rows, known.players)
    rows = any_order.join_split_names(rows, last_first=last_first)
    if any_order.is_regular(rows):
        body, rest = table_bounds.split_body(_without_empty_columns(rows), None)
        headers = _labels([""] * len(body[0].cells)) if body else ()
        return Table(headers, tuple(body), notes=table_bounds.left_out_note([*chatter, *titles, *rest]))
    rows, joined = join_lone_names(rows, known)
    body, faults = any_order.sort_values(rows)
    notes = table_bounds.left_out_note([*chatter, *titles])
    if joined:
        template = gettext_noop("Read as “Last, First”: %(names)s.")
        notes += (Message(template, names=listed(row.opening for row in joined)),)
    if could_be_title(rows) and not known.players.fitting(rows[0].opening):
        template = gettext_noop("Line %(line)d, “%(name)s”, was read as a player. If it is a title, take it out.")
        notes += (Message(template, line=rows[0].line, name=shortened(rows[0].opening)),)
    body = under_headings(body, [*chatter, *titles])
    headers = any_order.HEADERS
    used = [at for at in range(len(headers)) if not at or any(row.cells[at] for row in body)]
    return Table(
        tuple(headers[at] for at in used),
        tuple(FileRow(row.line, tuple(row.cells[at] for at in used)) for row in body),
        notes=notes,
        faults=tuple(faults),
    )


def _without_empty_columns(rows: Sequence[FileRow]) -> list[FileRow]:
    """Also pads the rows to one width."""
    width = max((len(row.cells) for row in rows), default=0)
    used = [at for at in range(width) if any(at < len(row.cells) and row.cells[at] for row in rows)]
    padded = [replace(row, cells=row.cells + ("",) * (width - len(row.cells))) for row in rows]
    if len(used) == width:
        return padded
    return [replace(row, cells=tuple([row.cells[at] for at in used])) for row in padded]


def _labels(headers: Sequence[str]) -> tuple[str, ...]:
    labels, copies, taken = [], Counter[str](), set[str]()
    for number, header in enumerate(headers, 1):
        label = base = header or f"Column {number}"
        while fold(label) in taken:
            copies[fold(base)] += 1
            label = f"{base} ({copies[fold(base)] + 1})"
        taken.add(fold(label))
        labels.append(label)
    return tuple(labels)
