"""Reads a file of cards: a row for each, with the player, the evaluator and a column for each criterion."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rosters.common.limits import MAX_PLAYERS
from rosters.common.messages import Message, UnreadableError, first_of, gettext_noop, quoted, shortened
from rosters.common.text import fold, tidy
from rosters.parsing.choices import fields_by_header
from rosters.parsing.columns.account import account
from rosters.parsing.columns.recognition import by_index
from rosters.parsing.columns.skill import holds_times
from rosters.parsing.columns.vocabulary import stated_scale
from rosters.parsing.files.tables import read_table
from rosters.parsing.results import FileRow, Table
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.decimals import parse_rating
from tryouts.files.columns import FLAG_FIELDS, LABELS, Columns, Field, meaning_of, recognise
from tryouts.files.long_form import with_a_column_a_criterion
from tryouts.files.wide_form import with_a_row_a_card
from tryouts.rating.score_table import HIGHEST, LOWEST, MAX_EVALUATORS, Number

Scale = tuple[int, int]
USUAL_SCALE = (LOWEST, HIGHEST)
_OUT_OF = re.compile(r"(?:(%)|(?:/|out of)\s*(\d+))$", re.IGNORECASE)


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
    # What became of each column.
    account: list[Message]
    # The criteria whose headers state another scale. Their scores are mapped onto 1 to 5.
    rescaled: list[str]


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
    known: Collection[str] = (),
    column_flags: Sequence[str] = (),
) -> ScoreFile:
    """`known` names criteria to expect, which are scored from 1 to 5. Raises `UnreadableError`."""
    table = with_a_column_a_criterion(_with_header(read_table(source, sheet, encoding=encoding)))
    flags = by_index(table, fields_by_header(column_flags, list(FLAG_FIELDS)))
    chosen = {table.headers[at]: FLAG_FIELDS[name] for at, name in flags.items()}
    table, evaluators_headers = with_a_row_a_card(table, chosen, known)
    columns = recognise(table, known, {header: name for header, name in chosen.items() if header in table.headers})
    criteria = [table.given_headers[index] for index in columns.criteria]
    unchecked = {at for at in columns.criteria if fold(table.headers[at]) not in map(fold, known)}
    _refuse_times(table, [at for at in sorted(unchecked) if table.headers[at] not in chosen])
    scales = [_scale_of(table, at) if at in unchecked else USUAL_SCALE for at in columns.criteria]
    problems = [(problem.line, problem.message) for problem in table.faults]
    cards = []
    players = _usual_case(_player(row, columns) for row in table.rows)
    evaluators = _usual_case(_cell(row, columns, Field.EVALUATOR) for row in table.rows)
    for row in table.rows:
        card = _card(row, columns, scales, players, evaluators)
        problems += [(row.line, problem) for problem in _problems(card, row, columns, criteria, scales)]
        if card.player:
            cards.append(card)
    if problems:
        raise BadLinesError(problems)
    _check_limits(cards)
    rescaled = [name for name, scale in zip(criteria, scales, strict=True) if scale != USUAL_SCALE]
    notes = list(table.notes)
    if evaluators_headers:
        template = gettext_noop("Each of these holds one evaluator's scores: %(headers)s.")
        notes.append(Message(template, headers=quoted(evaluators_headers)))
    if rescaled:
        template = gettext_noop("Read on the scale in the header, and shown as 1 to 5: %(headers)s.")
        notes.append(Message(template, headers=quoted(rescaled)))
    return ScoreFile(criteria, cards, frozenset(columns.fields), notes, _account(table, columns), rescaled)


def _account(table: Table, columns: Columns) -> list[Message]:
    labels = {at: LABELS[field] for field, at in columns.fields.items()}
    labels |= dict.fromkeys(columns.criteria, gettext_noop("Criterion"))
    used = [(table.headers[at], labels[at]) for at in sorted(labels)]
    return account(used, [table.headers[at] for at in sorted(columns.unused)])


def _refuse_times(table: Table, criteria: Sequence[int]) -> None:
    """A time of 4.9 seconds is within 1 to 5, and would count as better than 3.2."""
    filled = {at: [cell for cell in table.column(at) if not is_blank(cell)] for at in criteria}
    if timed := [table.headers[at] for at in criteria if holds_times(table.headers[at], filled[at])]:
        template = gettext_noop(
            "%(headers)s seems to hold times, which cannot be scored from 1 to 5. "
            "Take it out, or say what it is with --column other=HEADER or --column criterion=HEADER."
        )
        raise UnreadableError(Message(template, headers=quoted(timed)))


def _scale_of(table: Table, at: int) -> Scale:
    """The one in the header. "Out of 10" starts at 1, as the usual scale does, unless somebody scored 0."""
    stated = stated_scale(table.headers[at])
    if stated is None:
        return USUAL_SCALE
    low, high = stated
    scores = [number for cell in set(table.column(at)) if (number := parse_rating(cell)) is not None]
    if table.is_own and all(LOWEST <= score <= HIGHEST for score in scores) and max(scores, default=0) > high:
        # A tryout's own cards run from 1 to 5, whatever its criteria are called.
        return USUAL_SCALE
    if low is None:
        return (0 if 0 in scores or high == 100 else 1), high
    return low, high


def _with_header(table: Table) -> Table:
    """The table reader knows the headers of rosters, and can miss one such as "Bib, Speed"."""
    if table.has_header:
        return table
    if len(table.rows) > 1 and any(map(meaning_of, header := table.rows[0].cells)):
        return replace(table, headers=header, given_headers=header, rows=table.rows[1:])
    template = gettext_noop("A score file starts with a header: player, evaluator, and then each criterion.")
    raise UnreadableError(Message(template))


def _card(
    row: FileRow, columns: Columns, scales: list[Scale], players: dict[str, str], evaluators: dict[str, str]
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
        bib=text(Field.BIB),
        note=row.cells[columns.fields[Field.NOTE]] if Field.NOTE in columns.fields else "",
        gender=text(Field.GENDER),
        role=text(Field.ROLE),
        values=tuple(_score(row.cells[index], scale) for index, scale in zip(columns.criteria, scales, strict=True)),
    )


def _problems(
    card: FileCard, row: FileRow, columns: Columns, criteria: list[str], scales: list[Scale]
) -> Iterable[Message]:
    for index, criterion, value, (low, high) in zip(columns.criteria, criteria, card.values, scales, strict=True):
        if value is None and not is_blank(row.cells[index]):
            template = gettext_noop(
                "%(player)s has “%(value)s” for %(criterion)s. "
                "A score runs from %(low)d to %(high)d; leave it empty for none."
            )
            yield Message(
                template,
                player=card.player or "?",
                value=shortened(row.cells[index]),
                criterion=criterion,
                low=low,
                high=high,
            )
    if card.is_scored and not card.player:
        yield Message(gettext_noop("These scores name no player."))
    elif card.is_scored and not card.evaluator and Field.EVALUATOR in columns.fields:
        yield Message(gettext_noop("The scores for %(player)s name no evaluator."), player=card.player)


@lru_cache(maxsize=256)
def _score(text: str, scale: Scale) -> Number | None:
    (low, high), number, out_of = scale, parse_rating(text), _OUT_OF.search(text)
    if number is None or not low <= number <= high or (out_of and int(out_of[2] or 100) != high):
        return None
    score = LOWEST + (Fraction(number) - low) * (HIGHEST - LOWEST) / (high - low)
    return score.numerator if score.denominator == 1 else score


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
