"""A preview, laid out for its page."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from rosters.common.messages import shortened
from rosters.common.text import fold
from rosters.imports.forms import WEIGHTS, signature
from rosters.imports.preview import Preview
from rosters.parsing.columns.meanings import NAMING, REQUESTS, Meaning
from rosters.parsing.columns.uses import Use, email_columns
from rosters.parsing.results import Column, Fault, Question, Reading, ReadPlayer
from rosters.parsing.values.blanks import is_blank

MOST_ROWS = 200
# With more columns than this, those that are left out are folded away.
_MOST_UNFOLDED = 12


@dataclass(frozen=True)
class ColumnMenu:
    column: Column
    # Empty while a question hangs on it.
    value: str
    samples: str
    weight: str
    order_in_doubt: bool
    direction_in_doubt: bool

    @property
    def has_direction(self) -> bool:
        return self.direction_in_doubt or self.column.lower_is_stronger is not None

    @property
    def has_choices(self) -> bool:
        return bool(self.column.words) or self.has_direction

    @property
    def words(self) -> list[tuple[int, str]]:
        """Each with a number that does not change when it moves, so that its buttons keep the focus."""
        numbers = {word: number for number, word in enumerate(sorted(self.column.words))}
        return [(numbers[word], word) for word in self.column.words]


@dataclass(frozen=True)
class ShownRow:
    line: int
    player: ReadPlayer | None
    name: str
    faults: list[str]
    remarks: list[str]


def page_context(preview: Preview) -> dict[str, Any]:
    reading = preview.reading
    menus = [_menu(preview, column) for column in reading.columns]
    folds = len(menus) > _MOST_UNFOLDED
    folded = [menu for menu in menus if folds and menu.value == Meaning.OTHER]
    rating_menus = [menu for menu in menus if menu.value == Meaning.RATING]
    changes = (change for each in preview.comparisons for match in each.matches for change in match.changes)
    rows = _rows(reading)
    return {
        "preview": preview,
        "reading": reading,
        "signature": signature(reading.table),
        "questions": [_question(question, reading) for question in reading.questions if question.topic in set(Meaning)],
        "notes": [note.render(_) for note in reading.general_notes],
        "menus": [menu for menu in menus if not (folds and menu.value == Meaning.OTHER)],
        "folded_menus": folded,
        "rating_menus": rating_menus,
        "has_rating_choices": len(rating_menus) > 1 or any(menu.has_choices for menu in rating_menus),
        "lacks_ratings": bool(reading.players) and not (reading.is_rated or reading.questions),
        "meanings": [(meaning.value, _(meaning.label)) for meaning in Meaning if meaning != Meaning.OTHER],
        "uses": [(use.value, _(use.label)) for use in Use],
        "email_to_keep": _email_to_keep(preview),
        "weights": WEIGHTS,
        "has": {meaning.value: True for meaning in reading.meanings} | {"requests": reading.meanings & set(REQUESTS)},
        "rows": rows[:MOST_ROWS],
        "rows_not_shown": max(0, len(rows) - MOST_ROWS),
        "rosters": sorted(preview.destinations.rosters.items(), key=lambda pair: fold(str(pair[1]))),
        "updates": any(each.matches or each.gone or each.suggestions or each.transfers for each in preview.comparisons),
        "has_held": preview.answers.overrule or any(change.held for change in changes),
        "withdrawn_count": sum(each.withdrawn for each in preview.gone),
        "gone_not_shown": sum(len(each.gone) for each in preview.comparisons) - len(preview.gone),
        "new_count": sum(len(each.new) for each in preview.comparisons),
    }


def _email_to_keep(preview: Preview) -> Column | None:
    columns = preview.reading.columns
    if preview.roster.league.is_guest or any(column.use == Use.EMAIL for column in columns):
        return None
    found = [columns[at] for at in email_columns(preview.reading.table) if at < len(columns)]
    return next((column for column in found if column.meaning in (Meaning.OTHER, Meaning.HOUSEHOLD)), None)


def _menu(preview: Preview, column: Column) -> ColumnMenu:
    reading, choices = preview.reading, preview.choices
    topics = {question.topic for question in reading.questions if column.header in question.candidates}
    is_kept_as_it_is = column.kept and column.meaning in (Meaning.OTHER, Meaning.HOUSEHOLD)
    value = (column.use or Use.PLAIN) if is_kept_as_it_is else column.meaning.value
    cells = (row.cells[column.index] for row in islice(reading.table.rows, 300))
    samples = islice((cell for cell in dict.fromkeys(cells) if not is_blank(cell)), 3)
    return ColumnMenu(
        column=column,
        value="" if value == Meaning.OTHER and topics & set(Meaning) else value,
        samples=" · ".join(shortened(cell, 30) for cell in samples),
        weight=str(next((each for header, each in choices.weights.items() if fold(header) == fold(column.header)), 1)),
        order_in_doubt="order" in topics,
        direction_in_doubt="direction" in topics,
    )


def _question(question: Question, reading: Reading) -> dict[str, Any]:
    columns = [column for column in reading.columns if column.header in question.candidates]
    answers = _answers(question.topic, columns)
    others = {header for other in reading.questions if other is not question for header in other.candidates}
    if still_open := " ".join(str(column.index) for column in reading.columns if column.header in others):
        answers = [(f"{value} / {still_open}", label) for value, label in answers]
    return {"text": question.ask.render(_), "answers": answers}


def _answers(topic: str, columns: list[Column]) -> list[tuple[str, str]]:
    """Each is a meaning, and the columns that are to have it."""
    every = " ".join(str(column.index) for column in columns)
    if topic == Meaning.OTHER:
        return [(f"{topic} {every}", _("Read only the first"))]
    if topic == Meaning.FRIENDS:
        meanings = {
            Meaning.TOGETHER: _("Keep together"),
            Meaning.APART: _("Keep apart"),
            Meaning.FRIENDS: _("A request for a friend"),
            Meaning.OTHER: _("Leave it out"),
        }
        return [(f"{meaning} {every}", label) for meaning, label in meanings.items()]
    answers = [(f"{topic} {column.index}", column.header) for column in columns[:12]]
    if topic not in NAMING and len(columns) == 1:
        return [(answers[0][0], _("Yes")), (topic, _("No"))]
    if topic == Meaning.RATING:
        return [*answers, (f"{topic} {every}", _("Combine them")), (topic, _("No ratings"))]
    if topic == Meaning.NAME:
        return [*answers, (f"{topic} {every}", _("Each is a list of players"))] if len(columns) <= 12 else answers
    return answers if topic in NAMING else [*answers, (topic, _("None of these"))]


def _rows(reading: Reading) -> list[ShownRow]:
    """Those that need a look come first."""
    faults, remarks = _reasons(reading.faults), _reasons(reading.remarks)
    players = [(player.line, player, player.name) for player in reading.players]
    read = {line for line, _player, _name in players}
    skipped = {each.line: each.player for each in (*reading.remarks, *reading.faults) if each.line not in read}
    rows = [
        ShownRow(line, player, name, faults.get(line, []), remarks.get(line, []))
        for line, player, name in (*players, *((line, None, name) for line, name in skipped.items()))
    ]
    return sorted(rows, key=lambda row: (not row.faults, not row.remarks, row.line))


def _reasons(faults: Iterable[Fault]) -> dict[int, list[str]]:
    reasons = defaultdict(list)
    for fault in faults:
        reasons[fault.line].append(fault.reason.render(_))
    return reasons
