"""A rating for each row, from numbers or words in one column or several."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from rosters.importing.blanks import is_blank
from rosters.importing.choices import Choices
from rosters.importing.columns import by_index
from rosters.importing.headers import header_words
from rosters.importing.messages import Message, gettext_noop, listed, quoted, shortened
from rosters.importing.names import fold, usual_spellings
from rosters.importing.numbers import LARGEST, format_number, looks_numeric, parse_rating, read_either_way
from rosters.importing.reading import Question, Row, Table
from rosters.importing.scales import best_guess_order, is_scale_word, natural_order

MOST_WORDS = 30
_LOW_IS_STRONG = re.compile(r"\b(?:rank|ranking|handicap|1 (?:is |being )?(?:the )?(?:best|top|strongest|highest))\b")
_USUAL_TOPS = (5, 10, 20, 100)


@dataclass
class _Scale:
    """One column's texts and what each is worth."""

    at: int
    weight: Decimal
    values: dict[str, Decimal] = field(default_factory=dict)
    words: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.low = min(self.values.values(), default=Decimal(0))
        self.high = max(self.values.values(), default=Decimal(0))

    @property
    def top(self) -> int | None:
        return len(self.words) or next((top for top in _USUAL_TOPS if self.high <= top), None)

    def stretched(self, value: Decimal) -> Decimal:
        return (value - self.low) * 100 / (self.high - self.low) if self.high > self.low else Decimal(50)


class Ratings:
    def __init__(self, table: Table, columns: Sequence[int], choices: Choices) -> None:
        self.notes: list[Message] = []
        self.questions: list[Question] = []
        self._table = table
        self._orders = by_index(table, choices.word_orders)
        self._any_order = choices.word_orders.get("", ())
        weights = by_index(table, choices.weights)
        self._scales = [self._scale(at, weights.get(at, Decimal(1))) for at in columns]
        self._stretch = len({scale.top for scale in self._scales if scale.values}) > 1
        if len(columns) > 1:
            self._note_combination()

    def words(self, at: int) -> tuple[str, ...]:
        return next((scale.words for scale in self._scales if scale.at == at), ())

    def of(self, row: Row) -> Decimal | None:
        found = [(scale, scale.values[cell]) for scale in self._scales if (cell := row.cells[scale.at]) in scale.values]
        if len(self._scales) == 1:
            return found[0][1] if found else None
        if not (weight := sum(scale.weight for scale, _ in found)):
            return None
        total = sum(scale.weight * (scale.stretched(value) if self._stretch else value) for scale, value in found)
        return Decimal(format_number((Decimal(total) / weight).quantize(Decimal("0.01"), ROUND_HALF_UP)))

    def faults(self, row: Row) -> list[tuple[str, Message]]:
        """Each value that cannot be read, with the reason."""
        cells = [(scale, row.cells[scale.at]) for scale in self._scales]
        return [(cell, _fault(cell)) for scale, cell in cells if cell not in scale.values and not is_blank(cell)]

    def _scale(self, at: int, weight: Decimal) -> _Scale:
        header, cells = self._table.headers[at], self._table.column(at)
        filled = [cell for cell in cells if not is_blank(cell)]
        if sum(map(looks_numeric, filled)) * 2 < len(filled) or _all_among(filled, self._orders.get(at, ())):
            # Among "Some" and "Lots", "None" is an answer and not a blank.
            answers = filled + [cell for cell in cells if fold(cell) == "none" and any(map(is_scale_word, filled[:50]))]
            return self._word_scale(at, weight, answers)
        values = {cell: number for cell in set(filled) if (number := parse_rating(cell)) is not None}
        if doubtful := read_either_way(filled):
            template = gettext_noop("In “%(header)s”, %(text)s was read as %(number)s.")
            self.notes.append(Message(template, header=header, text=min(doubtful), number=doubtful[min(doubtful)]))
        if _LOW_IS_STRONG.search(" ".join(header_words(header))):
            template = gettext_noop("In “%(header)s”, a higher number was taken as stronger, unless you say otherwise.")
            self.notes.append(Message(template, header=header))
        return _Scale(at, weight, {cell: value for cell, value in (values | doubtful).items() if abs(value) <= LARGEST})

    def _word_scale(self, at: int, weight: Decimal, answers: list[str]) -> _Scale:
        header, usual = self._table.headers[at], usual_spellings(answers)
        words = set(usual.values())
        given = self._orders.get(at, self._any_order)
        order = given if given and {fold(word) for word in words} <= set(map(fold, given)) else None
        order = order or (None if given else natural_order(words))
        if order is None and len(words) > MOST_WORDS:
            return _Scale(at, weight)
        if order is None:
            known = [word for word in given if fold(word) in set(map(fold, words))]
            order = (*known, *best_guess_order(word for word in words if fold(word) not in set(map(fold, known))))
            template = gettext_noop("In “%(header)s”, what is the order of %(words)s, from weakest to strongest?")
            ask = Message(template, header=header, words=quoted(order))
            self.questions.append(
                Question("order", ask, (header,), '--rating-order "WEAKEST;…;STRONGEST" (or --ignore skill)')
            )
        else:
            template = gettext_noop("“%(header)s” was read from weakest to strongest as: %(order)s.")
            steps = " < ".join(f"{shortened(word, 40)} ({step})" for step, word in enumerate(order, 1))
            self.notes.append(Message(template, header=header, order=steps))
        worth = {fold(word): Decimal(step) for step, word in enumerate(order, 1)}
        return _Scale(at, weight, {text: worth[fold(text)] for text in usual}, tuple(order))

    def _note_combination(self) -> None:
        parts = listed(f"“{self._table.headers[scale.at]}” × {format_number(scale.weight)}" for scale in self._scales)
        self.notes.append(Message(gettext_noop("The rating is the weighted mean of %(parts)s."), parts=parts))
        if self._stretch:
            self.notes.append(Message(gettext_noop("Their scales differ, so each was first stretched from 0 to 100.")))


def _all_among(cells: Sequence[str], order: Sequence[str]) -> bool:
    return bool(cells and order) and set(map(fold, set(cells))) <= set(map(fold, order))


def _fault(cell: str) -> Message:
    if parse_rating(cell) is not None:
        template = gettext_noop("the rating “%(value)s” is too large. The limit is %(limit)s.")
        return Message(template, value=cell, limit=f"{LARGEST:,}")
    return Message(gettext_noop("the rating “%(value)s” is not a number."), value=shortened(cell))
