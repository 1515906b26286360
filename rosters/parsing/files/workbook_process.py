"""A program of its own: a workbook's bytes on standard input, its cells as JSON on standard output.

The parser sets aside memory for every cell between a sheet's corners and aborts the process if it cannot,
so a tiny file with one far-off cell would otherwise take the server down.
"""

import contextlib
import io
import json
import sys
from datetime import date, datetime, time
from typing import Any

MEMORY = 420 * 1024 * 1024


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        # Spreadsheets show fifteen digits, and store 7 as 7.0.
        return str(int(value)) if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return value.isoformat() if type(value) is date else str(value)


def read_sheets(data: bytes, most_cells: int) -> dict[str, Any]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.start is None:
            continue
        most_cells -= sheet.height * sheet.width
        if most_cells < 0:
            return {"error": "large"}
        first = sheet.start[0] + 1
        texts = ([cell_text(value) for value in values] for values in sheet.to_python())
        rows = [[line, cells] for line, cells in enumerate(texts, first) if any(cells)]
        sheets.append({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible, "rows": rows})
    return {"sheets": sheets}


def main() -> None:
    from python_calamine import CalamineError, PasswordError

    if sys.platform != "win32":
        import resource

        for limit, size in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MEMORY)):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (size, size))
    try:
        answer = read_sheets(sys.stdin.buffer.read(), most_cells=int(sys.argv[1]))
    except PasswordError:
        answer = {"error": "password"}
    except MemoryError:
        answer = {"error": "large"}
    except CalamineError as error:
        answer = {"error": "large" if "limit" in str(error).lower() else "damaged"}
    sys.stdout.write(json.dumps(answer, separators=(",", ":")))


if __name__ == "__main__":
    main()
