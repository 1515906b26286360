"""Reads a file of cards: a row for each, with the player, the evaluator and a column for each criterion."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rosters.importing.blanks import is_blank
from rosters.importing.limits import MAX_PLAYERS
from rosters.importing.messages import Message, UnreadableError, gettext_noop, quoted, shortened
from rosters.importing.names import tidy
from rosters.importing.numbers import parse_rating
from rosters.importing.reading import Row, Table
from rosters.importing.tables import read_table
from tryouts.rating.columns import Columns, Field, meaning_of, recognise
from tryouts.rating.long_form import with_a_column_a_criterion
from tryouts.rating.sheet import HIGHEST, LOWEST, MAX_EVALUATORS, Number

MOST_PROBLEMS_SHOWN = 10
_OTHER_SCALE = re.compile(r"(%|(/|out of)\s*100?)$", re.IGNORECASE)


@dataclass(frozen=True)
class FileCard:
    line: int
    player: str
    # Tells apart two players with one name.
    player_id: str
    evaluator: str
    day: str
    bib: str
    note: str
    gender: str
    role: str
    # In the order of the file's criteria.
    values: tuple[Number | None, ...]

    @property
    def is_scored(self) -> bool:
        return any(self.values)


@dataclass(frozen=True)
class ScoreFile:
    criteria: list[str]
    cards: list[FileCard]
    fields: frozenset[Field]
    notes: list[Message]


class BadLinesError(UnreadableError):
    def __init__(self, problems: Sequence[tuple[int, Message]]) -> None:
        lines = [
            Message(gettext_noop("Line %(line)d: %(problem)s"), line=line, problem=problem)
            for line, problem in sorted(problems, key=lambda found: found[0])[:MOST_PROBLEMS_SHOWN]
        ]
        if more := len(problems) - len(lines):
            lines.append(Message(gettext_noop("Further problems: %(count)d."), count=more))
        by_place = {f"line{place}": line for place, line in enumerate(lines)}
        super().__init__(Message("\n".join(f"%({key})s" for key in by_place), **by_place))


def read_score_file(source: bytes | str, *, sheet: str | None = None, known: Collection[str] = ()) -> ScoreFile:
    """`known` names criteria to expect. Raises `UnreadableError`."""
    table = with_a_column_a_criterion(_with_header(read_table(source, sheet)))
    columns = recognise(table.given_headers, [row.cells for row in table.rows], known)
    criteria = [table.given_headers[index] for index in columns.criteria]
    problems = [(problem.line, problem.message) for problem in table.problems]
    cards = []
    players = _usual_case(_player(row, columns) for row in table.rows)
    evaluators = _usual_case(_cell(row, columns, Field.EVALUATOR) for row in table.rows)
    for row in table.rows:
        card = _card(row, columns, players, evaluators)
        problems += [(row.line, problem) for problem in _problems(card, row, columns, criteria)]
        if card.player:
            cards.append(card)
    if problems:
        raise BadLinesError(problems)
    _check_limits(cards)
    notes = list(table.notes)
    if columns.unused:
        unused = quoted(table.headers[index] for index in columns.unused)
        notes.append(Message(gettext_noop("Not read as criteria: %(headers)s."), headers=unused))
    return ScoreFile(criteria, cards, frozenset(columns.fields), notes)


def _with_header(table: Table) -> Table:
    """The table reader knows the headers of rosters, and can miss one such as "Bib, Speed"."""
    if table.has_header:
        return table
    if len(table.rows) > 1 and any(map(meaning_of, header := table.rows[0].cells)):
        return replace(table, headers=header, given_headers=header, rows=table.rows[1:])
    template = gettext_noop("A score file starts with a header: player, evaluator, and then each criterion.")
    raise UnreadableError(Message(template))


def _card(row: Row, columns: Columns, players: dict[str, str], evaluators: dict[str, str]) -> FileCard:
    def text(field: Field) -> str:
        cell = _cell(row, columns, field)
        return "" if is_blank(cell) else cell

    return FileCard(
        line=row.line,
        player=players[_player(row, columns)],
        player_id=text(Field.ID),
        evaluator=evaluators[_cell(row, columns, Field.EVALUATOR)],
        day=_cell(row, columns, Field.DAY),
        bib=text(Field.BIB),
        note=row.cells[columns.fields[Field.NOTE]] if Field.NOTE in columns.fields else "",
        gender=text(Field.GENDER),
        role=text(Field.ROLE),
        values=tuple(_score(row.cells[index]) for index in columns.criteria),
    )


def _problems(card: FileCard, row: Row, columns: Columns, criteria: list[str]) -> Iterable[Message]:
    for index, criterion, value in zip(columns.criteria, criteria, card.values, strict=True):
        if value is None and not is_blank(row.cells[index]):
            template = gettext_noop(
                "%(player)s has “%(value)s” for %(criterion)s. A score runs from 1 to 5; leave it empty for none."
            )
            yield Message(template, player=card.player or "?", value=shortened(row.cells[index]), criterion=criterion)
    if card.is_scored and not card.player:
        yield Message(gettext_noop("These scores name no player."))
    elif card.is_scored and not card.evaluator and Field.EVALUATOR in columns.fields:
        yield Message(gettext_noop("The scores for %(player)s name no evaluator."), player=card.player)


@lru_cache(maxsize=256)
def _score(text: str) -> Number | None:
    number = parse_rating(text)
    if number is None or not LOWEST <= number <= HIGHEST or _OTHER_SCALE.search(text):
        return None
    return int(number) if number == int(number) else Fraction(number)


def _cell(row: Row, columns: Columns, field: Field) -> str:
    return tidy(row.cells[columns.fields[field]]) if field in columns.fields else ""


def _player(row: Row, columns: Columns) -> str:
    parts = f"{_cell(row, columns, Field.FIRST_NAME)} {_cell(row, columns, Field.LAST_NAME)}".strip()
    return _cell(row, columns, Field.PLAYER) or parts or _cell(row, columns, Field.BIB) or _cell(row, columns, Field.ID)


def _usual_case(names: Iterable[str]) -> dict[str, str]:
    """Each name's most common spelling. Accents stay, since Le and Lê can be two children."""
    counts = Counter(names)
    spellings = defaultdict(list)
    for name in sorted(counts, key=lambda name: (-counts[name], name.isupper() or name.islower(), name)):
        spellings[name.casefold()].append(name)
    return {name: spellings[name.casefold()][0] for name in counts}


def _check_limits(cards: list[FileCard]) -> None:
    if len({card.player for card in cards}) > MAX_PLAYERS:
        raise UnreadableError(Message(gettext_noop("A tryout can have up to %(limit)d players."), limit=MAX_PLAYERS))
    if len({card.evaluator for card in cards if card.is_scored}) > MAX_EVALUATORS:
        template = gettext_noop("A tryout can have up to %(limit)d evaluators.")
        raise UnreadableError(Message(template, limit=MAX_EVALUATORS))
