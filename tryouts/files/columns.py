"""What each column of a score file holds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rosters.common.messages import Message, UnreadableError, gettext_noop, quoted
from rosters.common.text import fold
from rosters.parsing.choices import Choices
from rosters.parsing.columns import headers, vocabulary
from rosters.parsing.columns.meanings import NAMING, Meaning
from rosters.parsing.columns.recognition import recognise as recognise_roster
from rosters.parsing.columns.vocabulary import CardHeader
from rosters.parsing.results import Table
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.decimals import looks_numeric, parse_rating
from tryouts.rating.score_table import MAX_CRITERIA


class Field(StrEnum):
    PLAYER = "player"
    EVALUATOR = "evaluator"
    ID = "player id"
    DAY = "day"
    GROUP = "group"
    BIB = "bib"
    NOTE = "note"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    GENDER = "gender"
    ROLE = "role"


# The headers that teamgen writes, which no criterion may take.
OWN_HEADERS = frozenset({Field.PLAYER, Field.EVALUATOR, Field.ID, Field.DAY, Field.BIB, Field.NOTE})

# What `--column` takes beside the fields.
CRITERION, OTHER = "criterion", "other"
LABELS = {
    Field.PLAYER: gettext_noop("Player"),
    Field.EVALUATOR: gettext_noop("Evaluator"),
    Field.ID: Meaning.ID.label,
    Field.DAY: gettext_noop("Day"),
    Field.GROUP: gettext_noop("Group"),
    Field.BIB: gettext_noop("Bib"),
    Field.NOTE: gettext_noop("Note"),
    Field.FIRST_NAME: Meaning.FIRST_NAME.label,
    Field.LAST_NAME: Meaning.LAST_NAME.label,
    Field.GENDER: Meaning.GENDER.label,
    Field.ROLE: Meaning.ROLE.label,
}
# What a roster has too, and goes by the same headers and the same words after `--column`.
_AS_IN_A_ROSTER = {
    Meaning.NAME: Field.PLAYER,
    Meaning.FIRST_NAME: Field.FIRST_NAME,
    Meaning.LAST_NAME: Field.LAST_NAME,
    Meaning.ID: Field.ID,
    Meaning.GENDER: Field.GENDER,
    Meaning.ROLE: Field.ROLE,
}
FLAG_FIELDS = {
    **{meaning.value: field.value for meaning, field in _AS_IN_A_ROSTER.items()},
    **{name: name for name in ("player", "evaluator", "day", "group", "bib", "note", CRITERION, OTHER)},
}
_NAMING = {Field.PLAYER, Field.FIRST_NAME, Field.LAST_NAME}
_SPELLINGS = {
    Field.EVALUATOR: CardHeader.OWN_NAME,
    Field.DAY: CardHeader.DAY,
    Field.GROUP: CardHeader.GROUP,
    Field.BIB: CardHeader.BIB,
    Field.NOTE: CardHeader.NOTE,
}
_FACTS = {Meaning.BIRTH_DATE, Meaning.DIVISION, Meaning.TEAM, Meaning.LOCK, Meaning.HOUSEHOLD, Meaning.PLAYING}


@dataclass
class Columns:
    fields: dict[Field, int] = field(default_factory=dict)
    criteria: list[int] = field(default_factory=list)
    unused: list[int] = field(default_factory=list)


def recognise(table: Table, known: Collection[str], chosen: Mapping[str, str]) -> Columns:
    """`known` names criteria, which are taken as such whatever their header looks like. `chosen` goes by header."""
    columns, known_keys = Columns(), {fold(name) for name in known} - OWN_HEADERS
    as_a_roster = _as_a_roster(table, known_keys, chosen)

    def precedence(index: int) -> tuple[bool, bool]:
        # Our own headers go first, so that "player" wins over "name", and "evaluator" over "coach".
        return table.headers[index] not in chosen, fold(table.given_headers[index]) not in OWN_HEADERS

    for index in sorted(range(len(table.headers)), key=precedence):
        header, cells = table.given_headers[index], set(table.column(index))
        choice = chosen.get(table.headers[index])
        meaning = _own_meaning(header) or as_a_roster.get(index)
        if choice:
            meaning = Field(choice) if choice in set(Field) else None
        if choice == CRITERION or (
            not choice and (fold(header) in known_keys or _is_criterion(header, meaning, cells))
        ):
            columns.criteria.append(index)
        elif meaning and meaning not in columns.fields:
            columns.fields[meaning] = index
        elif any(cells):
            columns.unused.append(index)
    columns.criteria.sort()
    _check(table.given_headers, columns)
    return columns


def meaning_of(header: str) -> Field | None:
    return _own_meaning(header) or _AS_IN_A_ROSTER.get(headers.meaning_of(header) or Meaning.OTHER)


def _own_meaning(header: str) -> Field | None:
    if fold(header) in OWN_HEADERS:
        return Field(fold(header))
    if vocabulary.names_an_evaluator(header):
        return Field.EVALUATOR
    return next((each for each, spelling in _SPELLINGS.items() if spelling.fits(header)), None)


def _as_a_roster(table: Table, known: set[str], chosen: Mapping[str, str]) -> dict[int, Field]:
    """What `split` makes of the columns that are not particular to cards."""
    meanings = {field.value: meaning for meaning, field in _AS_IN_A_ROSTER.items()}
    settled = {header: meanings.get(choice, Meaning.OTHER) for header, choice in chosen.items()}
    for header in table.headers:
        if header not in settled and (fold(header) in known or _own_meaning(header)):
            settled[header] = meanings.get(_own_meaning(header) or "", Meaning.OTHER)
    # Only a roster's names are all different.
    once_each = replace(table, rows=tuple({row.cells[0]: row for row in table.rows}.values()))
    choices = Choices(columns=settled, ignore=frozenset({Meaning.RATING}))
    found = recognise_roster(table, choices)
    if not NAMING.intersection(found.by_index.values()):
        found = recognise_roster(once_each, choices)
    return {at: _AS_IN_A_ROSTER[meaning] for at, meaning in found.by_index.items() if meaning in _AS_IN_A_ROSTER}


def _is_criterion(header: str, meaning: Field | None, cells: set[str]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)]
    if meaning:
        # "Position" scored from 1 to 5 is a skill, and "1B" is first base.
        return meaning == Field.ROLE and bool(filled) and all(parse_rating(cell) is not None for cell in filled)
    is_a_fact = (
        CardHeader.NO_SCORE.fits(header) or vocabulary.names_a_fact(header) or headers.meaning_of(header) in _FACTS
    )
    if CardHeader.WORKED_OUT.fits(header) or is_a_fact:
        return False
    return (
        any(looks_numeric(cell) and "@" not in cell for cell in filled)
        if filled
        else bool(vocabulary.without_punctuation(header))
    )


def _check(shown: Sequence[str], columns: Columns) -> None:
    names = [shown[index] for index in columns.criteria]
    keys = [fold(name) for name in names]
    if not columns.fields.keys() & {*_NAMING, Field.BIB, Field.ID}:
        problem = gettext_noop(
            "No column is headed “player”. Rename one, or name it with --column player=HEADER. "
            "The headers are: %(headers)s."
        )
    elif not names:
        problem = gettext_noop("No column holds scores. The headers are: %(headers)s.")
    elif len(names) > MAX_CRITERIA:
        problem = gettext_noop("A tryout can have up to %(limit)d criteria, and this file has %(count)d.")
    elif "" in keys:
        problem = gettext_noop("A column of scores has no header. Name its criterion. The headers are: %(headers)s.")
    elif twice := [name for name, key in zip(names, keys, strict=True) if keys.count(key) > 1]:
        problem, shown = gettext_noop("Columns share a header: %(headers)s. Give each its own."), twice
    else:
        return
    raise UnreadableError(Message(problem, headers=quoted(shown), limit=MAX_CRITERIA, count=len(names)))
