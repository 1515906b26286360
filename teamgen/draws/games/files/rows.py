"""One row of a games file to its games."""

from dataclasses import dataclass
from datetime import date

from rosters.common import limits
from rosters.common.messages import Message, gettext_noop, shortened
from rosters.common.text import fold
from rosters.matching.players import Directory
from rosters.parsing.results import FileRow
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.dates import parse_date
from teamgen.draws.games.files import sides
from teamgen.draws.games.files.cells import Score, names_in, points_in, scores_in
from teamgen.draws.games.files.layouts import Layout
from teamgen.learning import Outcome

Names = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WrittenGame:
    line: int
    day: date | None
    first: Names
    second: Names
    outcome: Outcome
    score: Score | None


class BadRowError(Exception):
    def __init__(self, template: str, value: str = "", **more: object) -> None:
        self.reason = Message(template, value=shortened(value), **more)


def games_in(row: FileRow, day: date | None, layout: Layout, known: Directory) -> list[WrittenGame]:
    """Each set counts as a game. There is none in a row that lacks players or a result."""
    first, second = _marked(row, layout) if layout.players else _listed(row, layout, known)
    if not (first or second):
        return []
    scores, verdict = _scores(row, layout), _verdict(row, layout, first, second)
    if verdict is None and not scores:
        return []
    _check_sides(first, second)
    if layout.winners_score_first and verdict is Outcome.LOST:
        scores = [(own, other) for other, own in scores]
    if layout.winners_score_first and verdict is None and any(own != other for own, other in scores):
        raise BadRowError(gettext_noop("nothing says who won."))
    if len(scores) == 1:
        scores = [_checked(scores[0], verdict, layout)]
    if verdict is not None and not scores:
        return [WrittenGame(row.line, day, first, second, verdict, None)]
    return [WrittenGame(row.line, day, first, second, Outcome.of_score(*score), score) for score in scores]


def _listed(row: FileRow, layout: Layout, known: Directory) -> tuple[Names, Names]:
    first, second = (_side(row, columns, known) for columns in layout.names)
    return first, second


def _side(row: FileRow, columns: tuple[int, ...], known: Directory) -> Names:
    if len(columns) == 1:
        return tuple(names_in(row.cells[columns[0]], known))
    # Somebody who plays alone is written under both positions.
    cells = dict.fromkeys(row.cells[at] for at in columns)
    return tuple(name for cell in cells for name in names_in(cell, known, is_a_list=False))


def _marked(row: FileRow, layout: Layout) -> tuple[Names, Names]:
    """Where a tie is marked under every name, nothing tells the sides apart."""
    marks = {at: row.cells[at] for at in layout.players if not is_blank(row.cells[at]) and row.cells[at] != "0"}
    side_of = {at: sides.marked_side(mark) for at, mark in marks.items()}
    if set(side_of.values()) == {sides.TIE}:
        return (), ()
    for at, side in side_of.items():
        if side not in layout.sides:
            template = gettext_noop("“%(value)s” under %(name)s is neither side.")
            raise BadRowError(template, marks[at], name=layout.players[at])
    first, second = (tuple(layout.players[at] for at in marks if side_of[at] == side) for side in layout.sides)
    return first, second


def _check_sides(first: Names, second: Names) -> None:
    if not (first and second):
        raise BadRowError(gettext_noop("one side has no players."))
    if max(len(first), len(second)) > limits.MAX_SIDE:
        raise BadRowError(gettext_noop("a side can have up to %(limit)d players."), limit=limits.MAX_SIDE)
    for name in (*first, *second):
        if len(name) > limits.NAME_LENGTH:
            raise BadRowError(gettext_noop("“%(value)s” is too long for a name. Put ; between names."), name)


def _scores(row: FileRow, layout: Layout) -> list[Score]:
    found: list[Score] = []
    for columns in layout.scores:
        cells = [row.cells[at] for at in columns]
        if not all(map(is_blank, cells)):
            found += _whole_scores(cells[0]) if len(cells) == 1 else [(_points(cells[0]), _points(cells[1]))]
    return found


def _whole_scores(cell: str) -> list[Score]:
    if scores := scores_in(cell):
        return scores
    if parse_date(cell) or parse_date(f"{cell} 2000"):
        template = gettext_noop("a spreadsheet has turned the score into the date “%(value)s”. Set its column to text.")
        raise BadRowError(template, cell)
    raise BadRowError(gettext_noop("“%(value)s” is not a score such as 6/3 or 2-1."), cell)


def _points(cell: str) -> int:
    if (points := points_in(cell)) is None:
        template = gettext_noop("a side's score is a whole number from 0 to %(limit)d, and “%(value)s” is not one.")
        raise BadRowError(template, cell, limit=limits.MAX_SCORE)
    return points


def _verdict(row: FileRow, layout: Layout, first: Names, second: Names) -> Outcome | None:
    cell = "" if layout.verdict is None else row.cells[layout.verdict]
    if is_blank(cell):
        return Outcome.WON if sides.WINNERS in layout.sides else None
    named = {fold(name) for name in names_in(cell, Directory())}
    for names, outcome in ((first, Outcome.WON), (second, Outcome.LOST)):
        if named <= set(map(fold, names)):
            return outcome
    by_mark = {sides.FIRST: Outcome.WON, sides.SECOND: Outcome.LOST, sides.TIE: Outcome.TIED}
    # A bare "won" or "lost" is told from the first side's view.
    by_mark |= {sides.WINNERS: Outcome.WON, sides.LOSERS: Outcome.LOST}
    by_mark |= {layout.sides[0]: Outcome.WON, layout.sides[1]: Outcome.LOST}
    if (mark := sides.marked_side(cell)) not in by_mark:
        raise BadRowError(gettext_noop("“%(value)s” does not say which side won. Write 1, 2 or tie."), cell)
    return by_mark[mark]


def _checked(score: Score, verdict: Outcome | None, layout: Layout) -> Score:
    """Beside a winner, people write one score either way round. Two columns have to agree with it."""
    outcome, is_one_cell = Outcome.of_score(*score), len(layout.scores[0]) == 1
    if verdict in (None, outcome) or (outcome is Outcome.TIED and layout.verdict is None):
        return score
    if is_one_cell and verdict == -outcome:
        return score[1], score[0]
    raise BadRowError(gettext_noop("the score of %(value)s does not fit the winner."), "{}-{}".format(*score))
