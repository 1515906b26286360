"""What one cell of a games file holds: some names, or a score."""

import re

from rosters.common import limits
from rosters.common.text import fold, tidy
from rosters.matching.players import Directory
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.decimals import parse_number

Score = tuple[int, int]

_PLAINLY_BETWEEN = re.compile(r"[;\n|]")
_PERHAPS_BETWEEN = re.compile(r"[,，、/&+]| and | - ")
# A tie-break's points, or the score at half time.
_ASIDE = re.compile(r"\([^()]*\)")
_SCORE = r"(\d{1,4}) ?[-/:x] ?(\d{1,4})"
_SCORES = re.compile(rf"{_SCORE}(?:[ ,;]+{_SCORE})*")


def names_in(cell: str, known: Directory, *, is_a_list: bool = True) -> list[str]:
    """A comma or a slash parts names only in a column of lists, and not in a name that the roster has."""
    parts = _PLAINLY_BETWEEN.split(cell)
    if len(parts) == 1 and is_a_list and not known.named(cell):
        pieces = _PERHAPS_BETWEEN.split(cell)
        is_last_first = known.exactly(cell) and not all(known.exactly(piece) for piece in pieces)
        parts = parts if is_last_first else pieces
    return [name for part in parts if (name := tidy(part)) and (not is_blank(name) or known.named(name))]


def scores_in(cell: str) -> list[Score] | None:
    """Read "6/3", "2:1" or "6-4 3-6 7-6(5)". None for anything else."""
    text = " ".join(_ASIDE.sub(" ", fold(cell[:200])).split())
    if not _SCORES.fullmatch(text):
        return None
    return [(int(first), int(second)) for first, second in re.findall(_SCORE, text)]


def points_in(cell: str) -> int | None:
    number = parse_number(cell)
    is_sound = number is not None and number % 1 == 0 and 0 <= number <= limits.MAX_SCORE
    return int(number or 0) if is_sound else None
