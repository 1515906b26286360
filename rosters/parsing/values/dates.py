"""Birth dates, in the usual spellings."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from rosters.common.text import fold

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[ t,]+\d{1,2}:\d\d.*")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[日.]?|(\d\d)(\d\d))")
_SERIAL = re.compile(r"\d{5}(?:\.0+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_CENTURY_TURN = 40


def parse_date(text: str, *, day_first: bool = False) -> date | None:
    key = _key(text)
    if _SERIAL.fullmatch(key):
        return _SPREADSHEET_EPOCH + timedelta(days=int(key[:5]))
    if found := _YEAR_FIRST.fullmatch(key):
        return _date(*(part for part in found.groups() if part))
    if found := _YEAR_LAST.fullmatch(key):
        day, month = (found[1], found[3]) if day_first else (found[3], found[1])
        return _date(found[4], month, day)
    months = [number for number, month in enumerate(_MONTHS, 1) if re.search(rf"(?<![a-z]){month}", key)]
    numbers = re.findall(r"\d+", key)
    if len(months) == 1 and len(numbers) == 2:
        day, year = numbers if len(numbers[0]) <= 2 else reversed(numbers)
        return _date(year, str(months[0]), day)
    return None


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """What a column's dates show, or None if they could be read either way round and that would matter."""
    found = [match for text in set(texts) if (match := _YEAR_LAST.fullmatch(_key(text)))]
    days_first = sum(int(match[1]) > 12 for match in found)
    days_second = sum(int(match[3]) > 12 for match in found)
    if days_first or days_second:
        return days_first > days_second
    if all(match[2] == "." or int(match[1]) == int(match[3]) for match in found):
        return True
    return None


def is_written_date(text: str) -> bool:
    """True only where the text could not be a plain number or a name."""
    key = _key(text)
    return (not key.replace(".", "", 1).isdigit() and parse_date(text) is not None) or bool(_YEAR_LAST.fullmatch(key))


def _key(text: str) -> str:
    return _TIME.sub("", fold(text[:60]))


def _date(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < _CENTURY_TURN else 1900
    try:
        return date(number, int(month), int(day)) if 1900 <= number <= 2200 else None
    except ValueError:
        return None
