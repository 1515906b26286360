"""Text that picks among a list's players, such as tonight's names. It is read as any paste is."""

from dataclasses import dataclass, replace

from rosters.common.messages import UnreadableError
from rosters.common.numerals import format_number
from rosters.parsing.choices import Choices
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.lists.known import Known
from rosters.parsing.reader import read
from rosters.parsing.results import Reading, ReadPlayer


@dataclass(frozen=True)
class Pick:
    row: ReadPlayer
    # The keys of all whom the name fits.
    fitting: tuple[int, ...]
    # The name with its details, as a line that would add the player.
    line: str


def read_picks(text: str, known: Known) -> tuple[list[Pick], Reading]:
    """Raises `UnreadableError`, also if it is not plain which column has the names or says who is playing."""
    choices = Choices(keep_both=True, lenient=True, kept=None, all_divisions=True, known=replace(known, picking=True))
    reading = read(text, choices)
    for question in reading.questions:
        if question.topic in (Meaning.NAME, Meaning.PLAYING):
            raise UnreadableError(question.ask)
    words = next((column.words for column in reading.columns if column.words), ())
    picks = [Pick(row, tuple(known.players.fitting(row.name)), _as_line(row, words)) for row in reading.players]
    return picks, reading


def _as_line(row: ReadPlayer, words: tuple[str, ...]) -> str:
    rating = format_number(row.rating)
    if words and row.rating is not None:
        rating = words[min(int(row.rating), len(words)) - 1]
    return ", ".join(filter(None, (row.name, rating, row.gender, row.role)))
