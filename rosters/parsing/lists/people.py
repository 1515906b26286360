"""How many people a typed line is about: "Ana, Bo and Cal" is three, and "Lee, Mia" one."""

import re
from collections import Counter
from collections.abc import Sequence

from rosters.common.text import fold, tidy
from rosters.parsing.files.sections import is_out_heading
from rosters.parsing.lists.known import Known
from rosters.parsing.lists.remarks import is_remark
from rosters.parsing.lists.values import could_be_name, is_value, says_if_playing
from rosters.parsing.results import FileRow
from rosters.parsing.values.dates import is_written_date
from rosters.parsing.values.genders import is_gender

_AND = re.compile(r"(?:^| )(?:and|&) | \+ (?=\D)|&", re.IGNORECASE)
_IN_HEADING = re.compile(r"in|yes|playing|coming|going|players|tonight|confirmed")
_SUFFIXES = ("jr", "sr", "ii", "iii")


def one_person_a_row(rows: Sequence[FileRow], known: Known) -> list[FileRow]:
    people = []
    for row in rows:
        heading = re.sub(r"\W*\d*\W*$", "", fold(row.cells[0]))
        is_out = is_out_heading(heading)
        has_heading = (
            (is_out or _IN_HEADING.fullmatch(heading)) and row.filled > 1 and _is_somebody(row.cells[1], known)
        )
        if has_heading or known.picking:
            found = _people(row.cells[1:] if has_heading else row.cells, known)
        else:
            found = _plain_names(row.cells) if len(rows) == 1 else [row.cells]
        people += [FileRow(row.line, (*cells, "out") if has_heading and is_out else cells) for cells in found]
    return people


def join_lone_names(rows: Sequence[FileRow], known: Known) -> tuple[list[FileRow], list[FileRow]]:
    """Puts a "Lee, Mia" among other lines together, unless such words are roles in this list. Gives those rows too."""
    seconds = Counter(fold(cell) for row in rows for cell in row.cells[1:])
    pairs = [row for row in rows if len(row.cells) > 1 and all(map(could_be_name, row.cells[:2]))]
    split = [row for row in pairs if " " not in row.cells[0] and _is_a_first_name(row.cells[1], seconds, known)]
    # Beside "Ana, Keeper", "Bo, Anchor" gives a role too.
    like_values = any(
        " " not in row.cells[0] and _is_capitalised_value(cell) for row in rows for cell in row.cells[1:2]
    )
    if len(split) < len(pairs) or like_values:
        return list(rows), []
    joined = {row: FileRow(row.line, (f"{row.cells[1]} {row.cells[0]}", *row.cells[2:])) for row in split}
    return [joined.get(row, row) for row in rows], list(joined.values())


def _is_capitalised_value(cell: str) -> bool:
    return len(cell) > 2 and cell.istitle() and is_value(cell) and not is_gender(cell)


def _is_a_first_name(word: str, seconds: Counter[str], known: Known) -> bool:
    is_taken = fold(word) in known.roles or fold(word).rstrip(".") in _SUFFIXES or says_if_playing(word) is not None
    return word.istitle() and word.replace("-", "").isalpha() and seconds[fold(word)] == 1 and not is_taken


def _plain_names(cells: tuple[str, ...]) -> list[tuple[str, ...]]:
    """A whole list on one line."""
    names = [cell for cell in cells if cell]
    if len(names) < 3 or any(is_value(name) or says_if_playing(name) is not None for name in names[1:]):
        return [cells]
    names[-1:] = _AND.split(names[-1])
    return [(name.strip(),) for name in names if name.strip()]


def _people(cells: Sequence[str], known: Known) -> list[tuple[str, ...]]:
    """Each name with the values that follow it."""
    parts = [part.strip() for cell in cells for part in ([cell] if known.players.exactly(cell) else _AND.split(cell))]
    people: list[list[str]] = []
    for part in filter(None, parts):
        last = people[-1] if people else []
        if len(last) == 1 and _is_rest_of_name(last[0], part, known):
            last[0] += f", {part}"
        elif not last or (_is_somebody(part, known) and not _is_own_word_for_a_role(part, last, known)):
            people.append([part])
        else:
            last.append(part)
    return [tuple(person) for person in people]


def _is_rest_of_name(start: str, rest: str, known: Known) -> bool:
    are_two = known.players.named(start) and known.players.named(rest)
    return fold(rest).rstrip(".") in _SUFFIXES or (bool(known.players.exactly(f"{start}, {rest}")) and not are_two)


def _is_somebody(text: str, known: Known) -> bool:
    if len(text) > 1 and not text.isdecimal() and known.players.fitting(text):
        return True
    is_detail = is_value(text) or is_remark(text) or "@" in text[1:] or is_written_date(text)
    return not (is_detail or fold(text) in known.roles or says_if_playing(text) is not None)


def _is_own_word_for_a_role(word: str, person: list[str], known: Known) -> bool:
    """The last of "Theo Grant, 4, M, anchor"."""
    return word.islower() and not person[0].islower() and not known.players.fitting(word)


def names_in(text: str) -> list[str]:
    """For a box that takes only names, where "Coach 2" is one: a name a line, or several with commas between."""
    names: list[str] = []
    for cell in re.split(r"[,;，、\t\r\n]", text):
        for name in filter(None, map(tidy, _AND.split(cell))):
            if names and fold(name).rstrip(".") in _SUFFIXES:
                names[-1] += f", {name}"
            else:
                names.append(name)
    return names
