"""Gives each column its meaning, from its header, its cells and the person's choices."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from rosters.importing import headers
from rosters.importing.blanks import is_blank, yes_or_no
from rosters.importing.choices import Choices
from rosters.importing.contents import SAMPLE, holds_names, is_full_name, is_numbering, meaning_of_cells, share
from rosters.importing.headers import LOOSE, OURS, Hint
from rosters.importing.meanings import NAMING, REPEATABLE, WISHES, Meaning
from rosters.importing.messages import Message, UnreadableError, gettext_noop, quoted
from rosters.importing.names import fold
from rosters.importing.numbers import parse_rating
from rosters.importing.reading import Question, Table
from rosters.importing.roles import is_role
from rosters.importing.scales import are_grades, is_scale_word

T = TypeVar("T")
# In a wider table, a lone column of numbers is more likely some other fact than a rating.
_NARROW = 8


@dataclass
class Meanings:
    by_index: dict[int, Meaning] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def of(self, meaning: Meaning) -> list[int]:
        return sorted(at for at, found in self.by_index.items() if found == meaning)


def find_column(table: Table, wanted: str) -> int:
    for key in (str, fold, headers.header_words):
        for at, header in enumerate(table.headers):
            if key(wanted) and key(header) == key(wanted):
                return at
    if re.fullmatch(r"[0-9]{1,4}", wanted) and 1 <= int(wanted) <= len(table.headers):
        return int(wanted) - 1
    template = gettext_noop("There is no column called “%(wanted)s”. The columns are %(headers)s.")
    raise UnreadableError(Message(template, wanted=wanted, headers=quoted(table.headers)))


def by_index(table: Table, by_header: Mapping[str, T]) -> dict[int, T]:
    return {find_column(table, header): value for header, value in by_header.items() if header}


def recognise(table: Table, choices: Choices) -> Meanings:
    return _Recogniser(table, choices).run()


class _Recogniser:
    def __init__(self, table: Table, choices: Choices) -> None:
        self.table = table
        self.found = Meanings(by_index(table, choices.columns))
        self.settled = set(choices.columns.values()) | choices.ignore
        self.ignored = choices.ignore
        self.cells = cache(self._cells)
        self.hints = {at: self._hint(at) for at in self._free()}

    def run(self) -> Meanings:
        self._refuse_rivals()
        self._name()
        for meaning in Meaning:
            if meaning not in NAMING | self.settled | {Meaning.RATING, Meaning.OTHER}:
                self._take_hinted(meaning)
        self._by_content()
        if Meaning.RATING not in self.settled:
            self._rating()
        self.found.by_index = {at: found for at, found in self.found.by_index.items() if found not in self.ignored}
        return self.found

    def _free(self) -> list[int]:
        return [at for at in range(len(self.table.headers)) if at not in self.found.by_index]

    def _cells(self, at: int) -> list[str]:
        """A sample of what the column holds, from top to bottom."""
        rows = self.table.rows
        cells = [row.cells[at] for row in rows[:: len(rows) // SAMPLE + 1]]
        if all(map(is_blank, set(cells))):
            cells = list(dict.fromkeys(self.table.column(at)))
        return [cell for cell in cells if not is_blank(cell)][:SAMPLE]

    def _hint(self, at: int) -> Hint | None:
        """What the header says, unless the cells say otherwise."""
        found = headers.hint(self.table.given_headers[at] if self.table.has_header else self.table.headers[at])
        if found is None:
            return Hint(Meaning.ROLE, LOOSE - 1) if self._is_ticked_role(at) else None
        cells = self.cells(at)
        answers = share(lambda cell: yes_or_no(cell) is not None, cells)
        if found.meaning == Meaning.NAME and found.strength > OURS and not self._could_be_players(at):
            # "Player" over numbers, or "Member" over kinds of membership, is the name only if no other column is.
            return Hint(Meaning.NAME, LOOSE)
        if found.meaning == Meaning.FRIENDS and found.strength < OURS and self._holds_codes(at):
            return Hint(Meaning.TOGETHER, LOOSE)
        if found.meaning == Meaning.PLAYING and any(cell.isdecimal() and cell not in "01" for cell in cells):
            return None
        if found.meaning == Meaning.PLAYING and answers < (0.6 if found.strength > LOOSE else 0.01):
            return None
        if found.meaning in (*WISHES, Meaning.ROLE) and found.strength < OURS and answers > 0.9:
            return None if not any(cell.isdigit() for cell in cells) else found
        if (
            found.meaning in (Meaning.TOGETHER, Meaning.APART)
            and found.strength < OURS
            and share(is_full_name, cells) > 0.5
        ):
            return Hint(Meaning.FRIENDS if found.meaning == Meaning.TOGETHER else Meaning.NOT_WITH, LOOSE)
        return found

    def _could_be_players(self, at: int) -> bool:
        cells = self.cells(at)
        if "name" in headers.header_words(self.table.headers[at]):
            return share(str.isdigit, cells) < 0.9
        return holds_names(cells, len(self.table.rows)) and share(lambda cell: yes_or_no(cell) is None, cells) > 0.5

    def _holds_codes(self, at: int) -> bool:
        """Under "Baggage" or "Buddy group", friends can share a number or a letter instead of naming each other."""
        counts = Counter(cell for cell in self.table.column(at) if not is_blank(cell) and cell != "0")
        if not counts or min(counts.values()) < 2 or any(" " in cell for cell in counts):
            return False
        has_ids = Meaning.ID in {*self.settled, *map(headers.meaning_of, self.table.headers)}
        are_numbers = len(counts) > 1 and all(map(str.isdigit, counts)) and not has_ids and "0" not in self.cells(at)
        return are_numbers or "group" in headers.header_words(self.table.headers[at])

    def _is_ticked_role(self, at: int) -> bool:
        """A column "Goalie" of yes and no."""
        header = self.table.headers[at].rstrip("? ")
        if " " in header or len(header) < 2 or not is_role(header):
            return False
        answers = {yes_or_no(cell) for cell in self.cells(at)}
        return True in answers and None not in answers

    def _hinted(self, meaning: Meaning) -> list[int]:
        """The free columns whose headers give this meaning, the best first."""
        hinted = [(at, found) for at in self._free() if (found := self.hints[at]) and found.meaning == meaning]
        if self.table.is_own and any(self.table.headers[at] == meaning for at, _ in hinted):
            # Our own column is up to date, and a kept one beside it is as it was imported.
            return [at for at, _ in hinted if self.table.headers[at] == meaning]
        return [at for at, found in sorted(hinted, key=lambda pair: (not self.cells(pair[0]), -pair[1].strength))]

    def _strength(self, at: int) -> int:
        return found.strength if (found := self.hints[at]) else 0

    def _take(self, columns: Iterable[int], meaning: Meaning) -> None:
        self.found.by_index.update(dict.fromkeys(columns, meaning))

    def _take_hinted(self, meaning: Meaning) -> None:
        columns = self._hinted(meaning)
        if meaning == Meaning.HOUSEHOLD and columns:
            self._take(self._household(columns), meaning)
        else:
            self._take(columns if meaning in REPEATABLE else columns[:1], meaning)

    def _household(self, columns: list[int]) -> list[int]:
        """One id or address, or else a guardian's name in all its parts: "Sam" alone is no household."""
        words = {at: set(headers.header_words(self.table.headers[at])) for at in columns}
        parts = [at for at in columns if words[at] & {"first", "last"}]
        if columns[0] not in parts:
            return columns[:1]
        pair = [next((at for at in parts if word in words[at]), None) for word in ("first", "last")]
        return [at for at in pair if at is not None] if None not in pair else []

    def _refuse_rivals(self) -> None:
        for meaning in Meaning:
            if meaning not in REPEATABLE and len(columns := self.found.of(meaning)) > 1:
                ask = Message(
                    gettext_noop("Only one column can be “%(meaning)s”. Which of %(columns)s is it?"),
                    meaning=Message(meaning.label),
                    columns=quoted(self.table.headers[at] for at in columns),
                )
                self._ask(meaning, ask, columns, f"--column {meaning}=HEADER")

    def _name(self) -> None:
        if Meaning.NAME in self.settled:
            return
        whole, first, last = (
            self.found.of(meaning) or self._hinted(meaning)[:1]
            for meaning in (Meaning.NAME, Meaning.FIRST_NAME, Meaning.LAST_NAME)
        )
        chosen = bool(self.settled & NAMING)
        if whole and not chosen and self._is_whole_name(whole[0], first, last):
            self._take_name(whole, Meaning.NAME)
        elif first or last:
            # "Name" is the last name beside "Vorname", and the first name beside "Surname".
            self._take_name(first or whole, Meaning.FIRST_NAME)
            self._take_name(last or whole, Meaning.LAST_NAME)
        else:
            self._name_by_content()

    def _take_name(self, columns: list[int], meaning: Meaning) -> None:
        """Of two columns "First Name", either can be the parent's."""
        given = self.table.given_headers
        guessed = given and meaning not in self.settled and not self.table.is_own
        twins = [
            other
            for at in (columns if guessed else [])
            for other in self._free()
            if fold(given[other]) == fold(given[at]) and self._is_rival(other, at)
        ]
        if not twins:
            self._take(columns, meaning)
            return
        ask = Message(
            gettext_noop("Which column is the player's “%(meaning)s”: %(columns)s?"),
            meaning=Message(meaning.label),
            columns=quoted(self.table.headers[at] for at in (*columns, *twins)),
        )
        self._ask(meaning, ask, [*columns, *twins], f"--column {meaning}=HEADER")

    def _is_rival(self, other: int, at: int) -> bool:
        cells = self.table.column(other)
        return cells != self.table.column(at) and share(bool, cells) > 0.5

    def _is_whole_name(self, at: int, first: list[int], last: list[int]) -> bool:
        if self.table.is_own:
            return True
        if first and last:
            return self._strength(at) > max(OURS, self._strength(first[0]))
        return not (first or last) or share(is_full_name, self.cells(at)) > 0.5

    def _name_by_content(self) -> None:
        unhinted = [at for at in self._free() if not self.hints[at]]
        columns = [at for at in unhinted if holds_names(self.cells(at), len(self.table.rows))]
        single_words = [at for at in columns if share(is_full_name, self.cells(at)) < 0.3]
        if not self.table.has_header and columns == single_words and len(columns) == 2:
            self.found.by_index.update(zip(columns, (Meaning.FIRST_NAME, Meaning.LAST_NAME), strict=True))
        elif len(columns) == 1 or (columns and not self.table.has_header):
            self._take(columns[:1], Meaning.NAME)
            self._say_taken(columns[0], Meaning.NAME)
        else:
            columns = columns or list(range(len(self.table.headers)))
            template = gettext_noop("Which column holds the players' names: %(columns)s?")
            ask = Message(template, columns=quoted(self.table.headers[at] for at in columns))
            self._ask(Meaning.NAME, ask, columns, "--column name=HEADER")

    def _by_content(self) -> None:
        for at in self._free():
            if self.hints[at] or len(self.table.headers) > _NARROW * 2 or not (cells := self.cells(at)):
                continue
            if headers.is_about_an_adult(self.table.headers[at]):
                continue
            meaning = meaning_of_cells(cells, has_header=self.table.has_header)
            if meaning and meaning not in self.settled and not self.found.of(meaning):
                self._take([at], meaning)
                self._say_taken(at, meaning)

    def _rating(self) -> None:
        named = [at for at in self._hinted(Meaning.RATING) if self.cells(at) or self._strength(at) == OURS]
        # "Total" beside an order's other figures is money.
        named = [at for at in named if not any(sign in cell for cell in self.cells(at)[:5] for sign in "$€£")]
        if len(self.table.headers) > _NARROW * 2:
            named = [at for at in named if headers.header_words(self.table.headers[at]) != ("total",)]
        best = [at for at in named if self._strength(at) == self._strength(named[0])]
        candidates = best or self._unnamed_ratings()
        telling = len(self.table.headers) <= _NARROW or all(
            headers.mentions_skill(self.table.headers[at]) for at in candidates
        )
        if len(candidates) == 1 and (best or telling):
            self._take(candidates, Meaning.RATING)
            if not best or len(named) > 1 or (self._strength(best[0]) == LOOSE and self._unnamed_ratings()):
                self._say_taken(candidates[0], Meaning.RATING)
        elif candidates:
            template = gettext_noop("Which column is the rating: %(columns)s? Several can be combined.")
            ask = Message(template, columns=quoted(self.table.headers[at] for at in candidates))
            self._ask(Meaning.RATING, ask, candidates, "--column rating=HEADER (or --ignore skill)")

    def _unnamed_ratings(self) -> list[int]:
        return [at for at in self._free() if not self.hints[at] and self._could_be_rating(at)]

    def _could_be_rating(self, at: int) -> bool:
        header, cells = self.table.headers[at], self.cells(at)
        words = set(headers.header_words(header))
        if share(is_scale_word, cells) > 0.8 and len(set(cells)) > 1 and "size" not in words:
            return True
        if are_grades([*cells, "B"] if cells and words == {"grade"} else cells):
            return headers.mentions_skill(header) or not self.table.has_header
        if headers.names_another_number(header) and not words & {"score", "rating", "skill"}:
            return False
        if share(lambda cell: parse_rating(cell) is not None, cells) >= 0.7:
            return headers.mentions_skill(header) or not is_numbering(cells, labelled=self.table.has_header)
        return bool(words & {"skill", "level", "ability"}) and 1 < len(set(cells)) <= 12

    def _say_taken(self, at: int, meaning: Meaning) -> None:
        template = gettext_noop("The column “%(header)s” was read as: %(meaning)s.")
        self.found.notes.append(Message(template, header=self.table.headers[at], meaning=Message(meaning.label)))

    def _ask(self, topic: Meaning, ask: Message, columns: list[int], flag: str) -> None:
        self.found.questions.append(Question(topic, ask, tuple(self.table.headers[at] for at in columns), flag))
