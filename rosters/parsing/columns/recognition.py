"""Gives each column its meaning, from its header, its cells and the person's choices."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from rosters.common.messages import Message, UnreadableError, gettext_noop, quoted
from rosters.common.text import fold
from rosters.matching.names import name_words
from rosters.parsing.choices import Choices
from rosters.parsing.columns import headers, lookalikes, vocabulary
from rosters.parsing.columns.contents import SAMPLE, holds_names, is_full_name, meaning_of_cells, share
from rosters.parsing.columns.headers import LOOSE, OURS, Hint
from rosters.parsing.columns.meanings import NAMING, REPEATABLE, REQUESTS, Meaning
from rosters.parsing.columns.skill import Likeness, skill_likeness
from rosters.parsing.results import Question, Table
from rosters.parsing.values.blanks import is_blank, yes_or_no
from rosters.parsing.values.decimals import looks_numeric
from rosters.parsing.values.genders import spell_gender

T = TypeVar("T")
# In a wider table, "Total" is an order's.
_WIDE = 16
_TICKED = LOOSE - 1
_SUMMARIES = frozenset(
    {"rating", "rate", "score", "overall", "total", "final", "average", "elo", "mmr", "points", "tier"}
)


@dataclass
class Meanings:
    by_index: dict[int, Meaning] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    # The columns that nobody chose a meaning for, and that nothing was made of.
    unread: list[int] = field(default_factory=list)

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


def _unnumbered(header: str) -> tuple[str, ...]:
    return tuple(word for word in headers.header_words(header) if not word.isdigit())


class _Recogniser:
    def __init__(self, table: Table, choices: Choices) -> None:
        self.table = table
        self.found = Meanings(by_index(table, choices.columns))
        self.settled = set(choices.columns.values()) | choices.ignore
        self.ignored = choices.ignore
        self.ordered_words = set(map(fold, choices.word_orders.get("", ())))
        self.cells = cache(self._cells)
        self.hints = {at: self._hint(at) for at in self._free()}

    def run(self) -> Meanings:
        self._refuse_rivals()
        self._name()
        for meaning in Meaning:
            if meaning not in NAMING | self.settled | {Meaning.RATING, Meaning.PLAYING, Meaning.OTHER}:
                self._take_hinted(meaning)
        if Meaning.PLAYING not in self.settled:
            self._playing()
        self._by_content()
        if Meaning.RATING not in self.settled:
            self._rating()
        asked = {header for question in self.found.questions for header in question.candidates}
        self.found.unread = [at for at in self._free() if self.table.headers[at] not in asked]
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
            return self._ticks(at)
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
        if found.meaning in (*REQUESTS, Meaning.ROLE) and found.strength < OURS and answers > 0.9:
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

    def _ticks(self, at: int) -> Hint | None:
        """A column "Goalie" or "Female" of yes and no."""
        if lookalikes.ticked_role(self.table.headers[at], self.cells(at)):
            return Hint(Meaning.ROLE, _TICKED)
        return (
            Hint(Meaning.GENDER, _TICKED) if lookalikes.ticked_gender(self.table.headers[at], self.cells(at)) else None
        )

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
        elif meaning == Meaning.ROLE:
            self._take(self._roles(columns), meaning)
        else:
            self._take(columns if meaning in REPEATABLE else columns[:1], meaning)

    def _roles(self, columns: list[int]) -> list[int]:
        """One column of positions, and any of ticks. Beside positions, being captain is not where somebody plays."""
        positions = [at for at in columns if self._strength(at) != _TICKED][:1]
        ticks = [at for at in columns if self._strength(at) == _TICKED]
        return positions + [at for at in ticks if not (positions and "captain" in fold(self.table.headers[at]))]

    def _playing(self) -> None:
        named = self._hinted(Meaning.PLAYING)
        others = [*named[1:], *(at for at in self._free() if not self.hints[at])]
        rivals = [at for at in others if self._looks_like_attendance(at)]
        if not rivals or self.table.is_own:
            self._take(named[:1], Meaning.PLAYING)
            return
        columns = sorted([*named[:1], *rivals])
        template = gettext_noop("Does %(columns)s say who is playing?")
        if len(columns) > 1:
            template = gettext_noop("Which column says who is playing, if any: %(columns)s?")
        flag = "--column playing=HEADER (or --ignore playing)"
        self._ask(Meaning.PLAYING, Message(template, columns=self._quoted(columns)), columns, flag)

    def _looks_like_attendance(self, at: int) -> bool:
        cells = self.cells(at)
        has_blanks = len(cells) < min(len(self.table.rows), SAMPLE // 2)
        return lookalikes.looks_like_attendance(self.table.headers[at], cells, has_blanks=has_blanks)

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
            if meaning not in REPEATABLE | {Meaning.NAME} and len(columns := self.found.of(meaning)) > 1:
                ask = Message(
                    gettext_noop("Only one column can be “%(meaning)s”. Which of %(columns)s is it?"),
                    meaning=Message(meaning.label),
                    columns=self._quoted(columns),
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
            if other != at and _unnumbered(given[other]) == _unnumbered(given[at]) and self._is_rival(other, at)
        ]
        if not twins:
            self._take(columns, meaning)
            return
        ask = Message(
            gettext_noop("Which column is the player's “%(meaning)s”: %(columns)s?"),
            meaning=Message(meaning.label),
            columns=self._quoted([*columns, *twins]),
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
        if len(columns) == 1:
            # A second list beside the first can be much shorter.
            columns += [at for at in unhinted if at > columns[0] and self._is_a_short_list(at)]
        single_words = [at for at in columns if share(is_full_name, self.cells(at)) < 0.3]
        if not self.table.has_header and columns == single_words and len(columns) == 2:
            self.found.by_index.update(zip(columns, (Meaning.FIRST_NAME, Meaning.LAST_NAME), strict=True))
        elif len(columns) == 1 or (columns and not self.table.has_header and not self._are_two_lists(columns)):
            self._take(columns[:1], Meaning.NAME)
        else:
            columns = columns or list(range(len(self.table.headers)))
            template = gettext_noop("Which column holds the players' names: %(columns)s?")
            ask = Message(template, columns=self._quoted(columns))
            self._ask(Meaning.NAME, ask, columns, "--column name=HEADER, once for each list of players")

    def _are_two_lists(self, columns: list[int]) -> bool:
        """Full names beside full names, who are not the parents."""
        pairs = [(row.cells[columns[0]], row.cells[columns[1]]) for row in self.table.rows if row.cells[columns[1]]]
        related = sum(not set(name_words(one)).isdisjoint(name_words(other)) for one, other in pairs)
        has_addresses = any("@" in cell for cell in self.table.rows[0].cells)
        return share(is_full_name, self.cells(columns[1])) > 0.8 and related * 3 < len(pairs) and not has_addresses

    def _is_a_short_list(self, at: int) -> bool:
        cells = self.cells(at)
        is_at_the_top = cells == self.table.column(at)[: len(cells)]
        return is_at_the_top and share(is_full_name, cells) == 1 and holds_names(cells, len(cells))

    def _by_content(self) -> None:
        columns = [at for at in self._free() if not self.hints[at] and self.cells(at)]
        columns = [at for at in columns if not headers.is_about_an_adult(self.table.headers[at])]
        meanings = {at: meaning_of_cells(self.cells(at), has_header=self.table.has_header) for at in columns}
        if self._lacks(Meaning.GENDER):
            self._gender_by_content(meanings)
        for at, meaning in meanings.items():
            if meaning and meaning != Meaning.GENDER and self._lacks(meaning):
                self._take([at], meaning)

    def _lacks(self, meaning: Meaning) -> bool:
        return meaning not in self.settled and not self.found.of(meaning)

    def _gender_by_content(self, meanings: dict[int, Meaning | None]) -> None:
        plain = [at for at, meaning in meanings.items() if meaning == Meaning.GENDER]
        own = [at for at in plain if not lookalikes.could_be_another_choice(self.table.headers[at])]
        agree = len({tuple(map(spell_gender, self.cells(at))) for at in own}) == 1
        if agree or (own and not self.table.has_header):
            self._take(own[:1], Meaning.GENDER)
            return
        alike = [at for at, meaning in meanings.items() if not meaning and lookalikes.looks_like_gender(self.cells(at))]
        if columns := plain or alike:
            ask = Message(
                gettext_noop("Which column is the gender, if any: %(columns)s?"), columns=self._quoted(columns)
            )
            self._ask(Meaning.GENDER, ask, columns, "--column gender=HEADER (or --ignore gender)")

    def _rating(self) -> None:
        best = self._named_ratings()
        if best and not self._is_one_skill_of_several(best):
            candidates, is_sure = best, True
        else:
            likeness = {at: found for at in self._free() if not self.hints[at] and (found := self._likeness(at))}
            likely = [at for at, found in likeness.items() if found == Likeness.LIKELY]
            candidates, is_sure = sorted([*best, *likeness]), bool(likely)
        # Giving the order of a column's words answers which column it is.
        if ordered := [
            at for at in candidates if set(map(fold, self.cells(at))) <= self.ordered_words and self.cells(at)
        ]:
            candidates, is_sure = ordered, True
        if len(candidates) == 1 and is_sure:
            self._take(candidates, Meaning.RATING)
        elif candidates:
            template = gettext_noop("Is %(columns)s the rating?")
            if len(candidates) > 1:
                template = gettext_noop("Which column is the rating: %(columns)s? Several can be combined.")
            ask = Message(template, columns=self._quoted(candidates))
            self._ask(Meaning.RATING, ask, candidates, "--column rating=HEADER (or --ignore skill)")

    def _named_ratings(self) -> list[int]:
        """Those whose headers say so most plainly."""
        named = [at for at in self._hinted(Meaning.RATING) if self.cells(at) or self._strength(at) == OURS]
        # "Total" beside an order's other figures is money.
        named = [at for at in named if not any(sign in cell for cell in self.cells(at)[:5] for sign in "$€£")]
        if len(self.table.headers) > _WIDE:
            named = [at for at in named if headers.header_words(self.table.headers[at]) != ("total",)]
        return [at for at in named if self._strength(at) == self._strength(named[0])]

    def _is_one_skill_of_several(self, named: list[int]) -> bool:
        """ "Strength" beside "Speed" and "Stamina" does not sum them up, as "Rating" would."""
        words = set(headers.header_words(self.table.headers[named[0]]))
        if self._strength(named[0]) > LOOSE or words & _SUMMARIES or words >= {"skill", "level"}:
            return False
        abilities = [at for at in self._free() if vocabulary.names_an_ability(self.table.headers[at])]
        return any(
            not self.hints[at] and self._likeness(at) and share(looks_numeric, self.cells(at)) > 0.7 for at in abilities
        )

    def _likeness(self, at: int) -> Likeness | None:
        is_labelled = self.table.has_header and bool(self.table.given_headers[at])
        found = skill_likeness(self.table.headers[at], self.cells(at), labelled=is_labelled)
        # With no header known at all, the file is in a language that cannot tell a rating from anything else.
        is_foreign = len(self.table.headers) <= 3 and not any(self.hints.values()) and len(self.hints) > 1
        return Likeness.LIKELY if found and is_foreign and Meaning.NAME not in self.settled else found

    def _quoted(self, columns: Iterable[int]) -> Message | str:
        return quoted(self.table.headers[at] for at in columns)

    def _ask(self, topic: Meaning, ask: Message, columns: list[int], flag: str) -> None:
        self.found.questions.append(Question(topic, ask, tuple(self.table.headers[at] for at in columns), flag))
