"""xlsx, xls and ods to rows of cells."""

import io
import json
import subprocess
import sys
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from rosters.common import limits
from rosters.common.messages import Message, UnreadableError, gettext_noop
from rosters.common.text import tidy, tidy_lines
from rosters.parsing.files.delimited import check_size
from rosters.parsing.results import FileRow

_SECONDS = 30
_ERRORS = {
    "password": gettext_noop("This file is protected by a password. Open it, save a copy without one, and use that."),
    "damaged": gettext_noop("This file is damaged, or is not a spreadsheet. Save the list again as CSV or xlsx."),
    "large": gettext_noop(
        "This spreadsheet is too large: the limit is %(cells)s cells, empty ones between the others included. "
        "Copy the players into a new sheet, or save it as CSV."
    ),
    "ods": gettext_noop(
        "This spreadsheet has a password, is damaged, or is too large (the limit is %(cells)s cells). Save it as CSV."
    ),
    "unpacked": gettext_noop("This spreadsheet is too large: it unpacks to more than the limit of %(megabytes)d MB."),
}


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[FileRow]
    hidden: bool = False


def read_sheets(data: bytes) -> list[Sheet]:
    """The sheets that hold anything."""
    is_ods = data.startswith(b"PK") and "content.xml" in _checked_members(data)
    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") in data:
        raise _refusal("password")
    answer = _ask_process(data)
    if "error" in answer:
        # Of an ods file the parser says only that it failed.
        raise _refusal("ods" if is_ods and answer["error"] == "damaged" else answer["error"])
    clean = cache(tidy_lines)
    sheets = []
    for sheet in answer["sheets"]:
        rows = [FileRow(line, tuple(map(clean, cells))) for line, cells in sheet["rows"]]
        if rows := [row for row in rows if any(row.cells)]:
            check_size(rows=len(rows), columns=len(rows[0].cells))
            sheets.append(Sheet(tidy(sheet["name"]), rows, sheet["hidden"]))
    return sheets


def _checked_members(data: bytes) -> set[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, zlib.error, ValueError, OSError, NotImplementedError):
        raise _refusal("damaged") from None
    if any(member.flag_bits & 1 or member.filename == "encrypted-package" for member in members):
        raise _refusal("password")
    # An archive can lie about its sizes. The process's limits on memory and time catch that.
    if sum(member.file_size for member in members) > limits.MAX_UNPACKED_BYTES:
        raise _refusal("unpacked")
    return {member.filename for member in members}


def _ask_process(data: bytes) -> Any:
    # -P keeps this folder off the path, where numbers.py would hide the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), str(limits.MAX_CELLS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise _refusal("large") from None
    if done.returncode:
        out_of_memory = any(sign in done.stderr for sign in (b"memory allocation", b"MemoryError", b"overflow"))
        raise _refusal("large" if out_of_memory else "damaged")
    return json.loads(done.stdout)


def _refusal(cause: str) -> UnreadableError:
    return UnreadableError(
        Message(_ERRORS[cause], cells=f"{limits.MAX_CELLS:,}", megabytes=limits.MAX_UNPACKED_BYTES // 2**20)
    )
