"""A file to plain rows of cells, for a reader that finds its own header."""

from rosters.common.messages import Message
from rosters.parsing.files import delimited
from rosters.parsing.files.plain_text import decode, encoding_note
from rosters.parsing.files.tables import WORKBOOK_SIGNS, check_length
from rosters.parsing.files.web_tables import is_web_table, read_web_table
from rosters.parsing.files.workbooks import read_sheets
from rosters.parsing.results import FileRow


def grids_in(source: bytes | str, encoding: str = "") -> tuple[list[list[FileRow]], list[Message]]:
    """Give each sheet of a workbook, or a text as each delimiter would part it, and any notes."""
    check_length(source)
    if isinstance(source, str):
        return _in_text(source), []
    if source.startswith(WORKBOOK_SIGNS):
        return [sheet.rows for sheet in read_sheets(source) if not sheet.hidden], []
    text, encoding = decode(source, encoding)
    return _in_text(text), list(encoding_note(encoding))


def _in_text(text: str) -> list[list[FileRow]]:
    if text.lstrip().startswith("<") and is_web_table(text):
        return [list(read_web_table(text))]
    lines = delimited.split_lines(text)
    return [delimited.parse(lines, mark) for mark in delimited.DELIMITERS if mark in text]
