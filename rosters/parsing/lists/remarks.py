"""What people add to a name in a chat: a picture, "(late)", "+1"."""

import re
from collections import Counter
from collections.abc import Sequence

from rosters.common.text import fold, tidy
from rosters.matching.names import PICTURES
from rosters.parsing.lists.known import Known
from rosters.parsing.results import FileRow
from rosters.parsing.values.decimals import parse_number

_REMARK = re.compile(
    r"(?:(?:will be|running|arriving|a bit|bit|maybe|probably|might be|\d+ ?min\w*) )*late\b.*|(?:leav\w+ )?early|"
    r"(?:not |un)?paid|guest|driving|(?:needs|has) (?:a )?(?:lift|ride)|(?:has|bringing|brings) .+|"
    r"(?:from|after|until|till) \d.*|(?:first|second|1st|2nd) half(?: only)?"
)
_GUESTS = re.compile(r"\+ ?[1-3]")
_PICTURES = re.compile(rf"[{PICTURES}\u200d ]*")
_MEANINGS = {"🧤": "keeper", "🥅": "keeper", "♀": "F", "♂": "M"} | dict.fromkeys("❌✗✘👎🚫🤕", "out")
_STARS = re.compile(r"[★⭐]{2,}|★")
_LAST_WORDS = re.compile(r"(.*\S) (\+ ?[1-3]|(?:running |will be )?late)")


def is_remark(text: str) -> bool:
    return len(text) < 60 and bool(_REMARK.fullmatch(fold(text)))


def without_remarks(rows: Sequence[FileRow], known: Known) -> tuple[list[FileRow], list[FileRow]]:
    """The rows, and what was taken out of them."""
    rows = [_with_last_words_apart(row, known) for row in _without_pictures(rows, known)]
    # Among golfers' numbers, +1 is one more handicap.
    is_rated = sum(map(_has_plain_number, rows)) * 2 >= len(rows)
    kept, remarks = [], []
    for row in rows:
        can_bring_guests = not is_rated or _has_plain_number(row)
        said = [cell for cell in row.cells[1:] if is_remark(cell) or (can_bring_guests and _GUESTS.fullmatch(cell))]
        kept.append(FileRow(row.line, (row.cells[0], *(cell for cell in row.cells[1:] if cell not in said))))
        remarks += [FileRow(row.line, (cell,)) for cell in said]
    return kept, remarks


def _has_plain_number(row: FileRow) -> bool:
    words = " ".join(row.cells).split()[1:]
    return any(parse_number(word) is not None and not word.startswith("+") for word in words)


def _with_last_words_apart(row: FileRow, known: Known) -> FileRow:
    found = _LAST_WORDS.fullmatch(row.cells[0][:200])
    # "wanda late" can be Wanda Late.
    if found is None or row.cells[0].islower() or known.players.named(row.cells[0]):
        return row
    return FileRow(row.line, (found[1], found[2], *row.cells[1:]))


def _without_pictures(rows: Sequence[FileRow], known: Known) -> list[FileRow]:
    """Unless they are all of the name, or all that tells two players apart."""
    bare = {row.cells[0]: _bare(row.cells[0]) for row in rows}
    ways = Counter(fold(name) for name, _ in bare.values())
    plain = []
    for row in rows:
        name, values = bare[row.cells[0]]
        is_needed = not name or (ways[fold(name)] > 1 and not values) or known.players.named(row.cells[0])
        plain.append(row if is_needed else FileRow(row.line, (name, *values, *row.cells[1:])))
    return plain


def _bare(text: str) -> tuple[str, list[str]]:
    """The name, and the values that its pictures stand for."""
    if text.isascii() or len(text) > 200:
        return text, []
    name = text.strip("".join(_PICTURES.findall(text)))
    pictures = text.replace(name, "").replace("\ufe0f", "")
    # In a joined picture, such as a running woman, the sign for a gender is only a part.
    single = re.sub(r".\u200d.", "", pictures)
    values = [*_STARS.findall(pictures), *(_MEANINGS[picture] for picture in single if picture in _MEANINGS)]
    return tidy(name), list(dict.fromkeys(values))
