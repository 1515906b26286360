"""Unread columns that turn out to matter once the players are known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from rosters.common.messages import Message, gettext_noop, shortened
from rosters.matching.names import name_key, name_words, split_words
from rosters.matching.players import Directory
from rosters.parsing.columns import vocabulary
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.requests import find_requests, longest_to_search
from rosters.parsing.results import Fault, Question, ReadPlayer, Table
from rosters.parsing.values.blanks import is_blank

_SAMPLE = 30
_NARROW = 8
_LARGEST_PARTY = 4
_PLACING = re.compile(r"\b(?:with|apart|separate\w*|away from|same team|sibling|brother|sister|twin)\b", re.IGNORECASE)


def cards_question(table: Table, players: Sequence[ReadPlayer], unread: Sequence[int]) -> list[Question]:
    """Score cards have a row for each evaluator, and reading only a player's first would drop the other scores."""
    cells = {row.line: row.cells for row in table.rows}
    rows_of = defaultdict(list)
    for player in players:
        rows_of[player.division, name_key(player.name), player.platform_id, player.birth_date].append(
            cells[player.line]
        )
    repeated = [rows for rows in rows_of.values() if len(rows) > 1]
    if not repeated:
        return []
    are_many = len(repeated) >= max(2, len(rows_of) / 2)
    for at in sorted(unread, key=lambda at: not vocabulary.names_an_evaluator(table.headers[at])):
        header = table.headers[at]
        tells_apart = sum(len({row[at] for row in rows}) > 1 for rows in repeated) * 2 > len(repeated)
        if tells_apart and (are_many or (vocabulary.names_an_evaluator(header) and "coach" not in header.lower())):
            template = gettext_noop(
                "Players have several rows, one for each “%(header)s”. If these are score cards, import them under "
                "Tryout, or put them through “teamgen rate” first. Is only each player's first row to be read?"
            )
            return [Question(Meaning.OTHER, Message(template, header=header), (header,), "--column other=HEADER")]
    return []


class OtherPlayers:
    """Finds the players of a file in the cells of the others."""

    def __init__(self, table: Table, players: Sequence[ReadPlayer]) -> None:
        self._table, self._players = table, players
        self._cells = {row.line: row.cells for row in table.rows}

    def questions(self, unread: Sequence[int]) -> Iterator[Question]:
        for at in unread:
            header = self._table.headers[at]
            if vocabulary.names_somebody_in_charge(header) or vocabulary.names_notes(header):
                continue
            if self._names_partners(at) or self._holds_shared_codes(at):
                template = gettext_noop("“%(header)s” seems to link players to each other. What does it mean?")
                flag = "--column FIELD=HEADER, where FIELD is together, apart, friends, not_with or other"
                yield Question(Meaning.FRIENDS, Message(template, header=header), (header,), flag)

    def remarks(self, unread: Sequence[int]) -> Iterator[Fault]:
        """Rules that people wrote as notes. Their meaning is for a person to judge."""
        is_narrow = len(self._table.headers) <= _NARROW
        template = gettext_noop("“%(header)s” says “%(text)s”. That was not read as a rule or a request.")
        for at in unread:
            header = self._table.headers[at]
            if not (vocabulary.names_notes(header) or is_narrow) or vocabulary.names_somebody_in_charge(header):
                continue
            filled = list(self._filled(at))
            longest = longest_to_search(cell for _, cell in filled)
            for key, cell in filled:
                if len(cell) <= longest and self._mentions_another(key, cell):
                    player = self._players[key]
                    yield Fault(player.line, Message(template, header=header, text=shortened(cell)), player.name)

    @cached_property
    def _directory(self) -> Directory:
        return Directory((key, player.name, player.platform_id) for key, player in enumerate(self._players))

    def _filled(self, at: int) -> Iterator[tuple[int, str]]:
        cells = enumerate(self._cells[player.line][at] for player in self._players)
        return ((key, cell) for key, cell in cells if cell and not is_blank(cell))

    def _names_partners(self, at: int) -> bool:
        is_announced = vocabulary.mentions_a_partner(self._table.headers[at])
        look_up = self._directory.fitting if is_announced else self._directory.exactly
        sample = list(islice(self._filled(at), _SAMPLE))
        named = {}
        for key, cell in sample:
            found = look_up(cell[:200]) or look_up(re.split(r"[;,&\n]", cell[:200])[0])
            if found and key not in found:
                named[key] = found[0]
        if len(named) * 2 < len(sample) or not named:
            return False
        # Any small number is somebody's id, so numbers count only if they point at each other.
        are_small_numbers = all(cell.isdecimal() and len(cell) < 4 for _, cell in sample)
        are_mutual = sum(named.get(other) == key for key, other in named.items()) >= 0.8 * len(sample)
        return is_announced or not are_small_numbers or are_mutual

    def _holds_shared_codes(self, at: int) -> bool:
        """ "Couple" over 1, 1, 2, 2."""
        if not vocabulary.mentions_a_partner(self._table.headers[at]):
            return False
        counts = Counter(cell for _, cell in self._filled(at))
        are_answers = any(cell.lower() in ("yes", "no", "y", "n", "0", "true", "false") for cell in counts)
        return bool(counts) and not are_answers and all(2 <= count <= _LARGEST_PARTY for count in counts.values())

    def _mentions_another(self, key: int, cell: str) -> bool:
        if not any(map(self._directory.knows, name_words(cell))):
            return False
        requests = find_requests(Meaning.NOT_WITH, cell, self._directory, asker=key)
        if any(request.player is not None and not request.text.isdecimal() for request in requests):
            return True
        others = (other for word in split_words(cell) for other in self._directory.fitting(word) if other != key)
        return bool(_PLACING.search(cell)) and next(others, None) is not None
