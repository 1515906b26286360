"""What each column of a score file holds."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from rosters.importing.blanks import is_blank
from rosters.importing.messages import Message, UnreadableError, gettext_noop, quoted
from rosters.importing.names import fold
from rosters.importing.numbers import looks_numeric, parse_rating
from tryouts.rating.sheet import MAX_CRITERIA


class Field(StrEnum):
    PLAYER = "player"
    EVALUATOR = "evaluator"
    ID = "player id"
    DAY = "day"
    BIB = "bib"
    NOTE = "note"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    GENDER = "gender"
    ROLE = "role"


# The headers that teamgen writes, which no criterion may take.
OWN_HEADERS = frozenset({Field.PLAYER, Field.EVALUATOR, Field.ID, Field.DAY, Field.BIB, Field.NOTE})

_BY_WHOM = "(evaluated|scored) by|(evaluator )?your name"
_OTHER_WORDS = "(athlete|child|pupil|student|participant)(s? name)?"
_SPELLINGS = {
    Field.PLAYER: "players?( full)? name|(which )?players?|(full )?name|" + _OTHER_WORDS,
    Field.EVALUATOR: "(evaluator|coach|rater|judge|scorer|assessor|scout)s?( name| id)?|" + _BY_WHOM,
    Field.ID: "(player ?|athlete )?id",
    Field.DAY: "(tryout )?(day|date|session|round)",
    Field.BIB: "(bib|jersey|pinnie|shirt|tryout|player)( ?#| no| number)|bib|jersey|pinnie|number|no|#",
    Field.NOTE: r"(\w+ )?(notes?|comments?|remarks?)",
    Field.FIRST_NAME: "(players? ?)?(first|given) ?name|first",
    Field.LAST_NAME: "(players? ?)?(last ?|family ?|sur)name|last",
    Field.GENDER: "gender|sex",
    Field.ROLE: "role|position|pos",
}
_WORKED_OUT = re.compile(r"(weighted )?(total|sum|average|avg|mean|rank)( score| points)?")
_NO_SCORE = re.compile(r"timestamp|time|age( group)?|(birth )?year|birth ?date|dob|grade|team|group|division|station")


@dataclass
class Columns:
    fields: dict[Field, int] = field(default_factory=dict)
    criteria: list[int] = field(default_factory=list)
    unused: list[int] = field(default_factory=list)


def recognise(headers: Sequence[str], rows: Sequence[Sequence[str]], known: Collection[str] = ()) -> Columns:
    """`known` names criteria, which are taken as such whatever their header looks like."""
    columns, known_keys = Columns(), {fold(name) for name in known} - OWN_HEADERS
    # Our own headers go first, so that "player" wins over "name", and "evaluator" over "coach".
    for index in sorted(range(len(headers)), key=lambda index: fold(headers[index]) not in OWN_HEADERS):
        header, cells = headers[index], {row[index] for row in rows}
        meaning = meaning_of(header)
        if fold(header) in known_keys or _is_criterion(_key(header), meaning, cells):
            columns.criteria.append(index)
        elif meaning and meaning not in columns.fields:
            columns.fields[meaning] = index
        elif any(cells):
            columns.unused.append(index)
    _check(headers, columns)
    return columns


def meaning_of(header: str) -> Field | None:
    key = _key(header)
    return next((each for each, spelling in _SPELLINGS.items() if re.fullmatch(spelling, key)), None)


def _key(header: str) -> str:
    return " ".join(re.sub(r"[_\-.:*()?]", " ", fold(header).replace("'", "")).split())


def _is_criterion(key: str, meaning: Field | None, cells: set[str]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)]
    if meaning:
        # "Position" scored from 1 to 5 is a skill, and "1B" is first base.
        return key == "position" and bool(filled) and all(parse_rating(cell) is not None for cell in filled)
    if _WORKED_OUT.fullmatch(key) or _NO_SCORE.fullmatch(key):
        return False
    return any(looks_numeric(cell) and "@" not in cell for cell in filled) if filled else bool(key)


def _check(headers: Sequence[str], columns: Columns) -> None:
    names = [headers[index] for index in columns.criteria]
    keys = [fold(name) for name in names]
    if not columns.fields.keys() & {Field.PLAYER, Field.FIRST_NAME, Field.LAST_NAME, Field.BIB, Field.ID}:
        problem = gettext_noop("No column is headed “player”. The headers are: %(headers)s.")
    elif not names:
        problem = gettext_noop("No column holds scores from 1 to 5. The headers are: %(headers)s.")
    elif len(names) > MAX_CRITERIA:
        problem = gettext_noop("A tryout can have up to %(limit)d criteria, and this file has %(count)d.")
    elif "" in keys:
        problem = gettext_noop("A column of scores has no header. Name its criterion. The headers are: %(headers)s.")
    elif twice := [name for name, key in zip(names, keys, strict=True) if keys.count(key) > 1]:
        problem, headers = gettext_noop("Columns share a header: %(headers)s. Give each its own."), twice
    else:
        return
    raise UnreadableError(Message(problem, headers=quoted(headers), limit=MAX_CRITERIA, count=len(names)))
