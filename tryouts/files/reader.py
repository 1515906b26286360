"""Reads a file of cards: a row for each, with the player, the evaluator and a column for each criterion."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rosters.common.limits import MAX_PLAYERS
from rosters.common.messages import Message, UnreadableError, first_of, gettext_noop, quoted, shortened
from rosters.common.numerals import format_number
from rosters.common.text import tidy
from rosters.parsing.choices import fields_by_header
from rosters.parsing.columns.account import account
from rosters.parsing.columns.recognition import by_index
from rosters.parsing.files.tables import read_table
from rosters.parsing.results import FileRow, Table
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.decimals import plain_cell
from tryouts.files.columns import FLAG_FIELDS, LABELS, Columns, Field, meaning_of, recognise
from tryouts.files.criterion_columns import Expected, FileCriterion, criteria_in
from tryouts.files.long_form import with_a_column_a_criterion
from tryouts.files.rate_flags import check_named
from tryouts.files.wide_form import with_a_row_a_card
from tryouts.rating.gauges import Gauge, Measure, Values
from tryouts.rating.score_table import MAX_EVALUATORS


@dataclass(frozen=True)
class FileCard:
    line: int
    player: str
    # Tells apart two players with one name.
    player_id: str
    evaluator: str
    day: str
    group: str
    bib: str
    note: str
    gender: str
    role: str
    # In the order of the file's criteria.
    values: tuple[Values, ...]

    @property
    def is_scored(self) -> bool:
        return any(self.values)


@dataclass(frozen=True)
class ScoreFile:
    criteria: list[FileCriterion]
    cards: list[FileCard]
    fields: frozenset[Field]
    notes: list[Message]
    # What became of each column.
    account: list[Message]

    @property
    def criterion_names(self) -> list[str]:
        return [criterion.name for criterion in self.criteria]


class BadLinesError(UnreadableError):
    def __init__(self, problems: Sequence[tuple[int, Message]]) -> None:
        lines = [
            Message(gettext_noop("Line %(line)d: %(problem)s"), line=line, problem=problem)
            for line, problem in sorted(problems, key=lambda found: found[0])
        ]
        super().__init__(first_of(lines))


def read_score_file(
    source: bytes | str,
    *,
    sheet: str | None = None,
    encoding: str = "",
    expected: Expected,
    column_flags: Sequence[str] = (),
) -> ScoreFile:
    """Raises `UnreadableError`."""
    table = with_a_column_a_criterion(_with_header(read_table(source, sheet, encoding=encoding)))
    flags = by_index(table, fields_by_header(column_flags, list(FLAG_FIELDS)))
    chosen = {table.headers[at]: FLAG_FIELDS[name] for at, name in flags.items()}
    table, evaluators_headers = with_a_row_a_card(table, chosen, list(filter(expected.name_for, table.given_headers)))
    known = list(filter(expected.name_for, table.given_headers))
    columns = recognise(table, known, {header: name for header, name in chosen.items() if header in table.headers})
    if expected.from_flags:
        check_named(expected, [table.given_headers[at] for at in columns.criteria])
    criteria = criteria_in(table, columns.criteria, expected, chosen=chosen)
    problems = [(problem.line, problem.message) for problem in table.faults]
    cards = []
    players = _usual_case(_player(row, columns) for row in table.rows)
    evaluators = _usual_case(_cell(row, columns, Field.EVALUATOR) for row in table.rows)
    for row in table.rows:
        card = _card(row, columns, criteria, players, evaluators)
        problems += [(row.line, problem) for problem in _problems(card, row, columns, criteria, expected)]
        if card.player:
            cards.append(card)
    if problems:
        raise BadLinesError(problems)
    _check_limits(cards)
    notes = list(table.notes)
    if evaluators_headers:
        template = gettext_noop("Each of these holds one evaluator's scores: %(headers)s.")
        notes.append(Message(template, headers=quoted(evaluators_headers)))
    for criterion in criteria:
        if criterion.is_from_the_header:
            template = gettext_noop("“%(header)s” was read as its header says: %(gauge)s.")
            notes.append(Message(template, header=criterion.name, gauge=criterion.gauge.description))
    return ScoreFile(criteria, cards, frozenset(columns.fields), notes, _account(table, columns))


def _account(table: Table, columns: Columns) -> list[Message]:
    labels = {at: LABELS[field] for field, at in columns.fields.items()}
    labels |= dict.fromkeys(columns.criteria, gettext_noop("Criterion"))
    used = [(table.headers[at], labels[at]) for at in sorted(labels)]
    return account(used, [table.headers[at] for at in sorted(columns.unused)])


def _with_header(table: Table) -> Table:
    """The table reader knows the headers of rosters, and can miss one such as "Bib, Speed"."""
    if table.has_header:
        return table
    if len(table.rows) > 1 and any(map(meaning_of, header := table.rows[0].cells)):
        return replace(table, headers=header, given_headers=header, rows=table.rows[1:])
    template = gettext_noop("A score file starts with a header: player, evaluator, and then each criterion.")
    raise UnreadableError(Message(template))


def _card(
    row: FileRow, columns: Columns, criteria: list[FileCriterion], players: dict[str, str], evaluators: dict[str, str]
) -> FileCard:
    def text(field: Field) -> str:
        cell = _cell(row, columns, field)
        return "" if is_blank(cell) else cell

    return FileCard(
        line=row.line,
        player=players[_player(row, columns)],
        player_id=text(Field.ID),
        evaluator=evaluators[_cell(row, columns, Field.EVALUATOR)],
        day=_cell(row, columns, Field.DAY),
        group=plain_cell(text(Field.GROUP)),
        bib=text(Field.BIB),
        note=row.cells[columns.fields[Field.NOTE]] if Field.NOTE in columns.fields else "",
        gender=text(Field.GENDER),
        role=text(Field.ROLE),
        values=tuple(_values(row, criterion) for criterion in criteria),
    )


def _problems(
    card: FileCard, row: FileRow, columns: Columns, criteria: list[FileCriterion], expected: Expected
) -> Iterable[Message]:
    for criterion in criteria:
        for cell in (row.cells[at] for at in criterion.columns):
            if _parsed(cell, criterion.gauge) is None:
                yield Message(
                    gettext_noop("%(player)s has “%(value)s” for %(criterion)s. %(advice)s"),
                    player=card.player or "?",
                    value=shortened(cell),
                    criterion=criterion.name,
                    advice=_advice(criterion.gauge, expected),
                )
    if card.is_scored and not card.player:
        yield Message(gettext_noop("These scores name no player."))
    elif card.is_scored and not card.evaluator and Field.EVALUATOR in columns.fields:
        yield Message(gettext_noop("The scores for %(player)s name no evaluator."), player=card.player)


def _advice(gauge: Gauge, expected: Expected) -> Message:
    if isinstance(gauge, Measure):
        time = gettext_noop("A time is above zero, such as 5.63 or 1:05.2; leave it empty for none.")
        return Message(time if gauge.is_time else gettext_noop("It takes a number from 0 up; leave it empty for none."))
    template = gettext_noop("A score runs from %(low)s to %(high)s; leave it empty for none.")
    if expected.from_flags and gauge.is_usual:
        template = gettext_noop("A score runs from %(low)s to %(high)s, unless --scale says otherwise.")
    return Message(template, low=format_number(gauge.lowest), high=format_number(gauge.highest))


def _values(row: FileRow, criterion: FileCriterion) -> Values:
    return tuple(value for at in criterion.columns for value in _parsed(row.cells[at], criterion.gauge) or ())


@lru_cache(maxsize=1024)
def _parsed(text: str, gauge: Gauge) -> Values | None:
    return () if is_blank(text) else gauge.parse(text)


def _cell(row: FileRow, columns: Columns, field: Field) -> str:
    return tidy(row.cells[columns.fields[field]]) if field in columns.fields else ""


def _player(row: FileRow, columns: Columns) -> str:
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
