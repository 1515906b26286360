"""Which columns of a games file hold the date, the players and the result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from rosters.common.messages import Message, UnreadableError, gettext_noop, quoted
from rosters.common.text import terms
from rosters.matching.players import Directory
from rosters.parsing.results import FileRow
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.dates import is_written_date
from rosters.parsing.values.decimals import looks_numeric
from teamgen.draws.games.files import sides
from teamgen.draws.games.files.cells import names_in

ROWS_SAMPLED = 200

_DATES = terms("date|day|when|night|timestamp|datetime|datum|fecha|data")
_SETS = terms("set|leg|game")
# The likelier first, for a file that has goals as well as league points.
_SCORES = (
    terms("score|scores|resultado|ergebnis"),
    terms("goals|tore|goles|buts"),
    terms("points|pts|games|runs|sets"),
)
_VERDICTS = terms("winner|winners|won|result|outcome")
_PLAYERS = sides.TEAM_WORDS | terms("player|players|p|partner|teammate")
_ASIDES = terms("note|notes|comment|comments|mvp|motm|scorer|scorers|referee|ref|captain|by|id|venue|court|pitch|bench")
_COUNTERS = terms("week|round|match|no|nr|number|season")


@dataclass(frozen=True)
class Layout:
    """Columns go by their position."""

    # The two sides, in the words of `sides`.
    sides: tuple[str, str]
    # Each side's columns of names. Empty where each player has a column, whose cells mark their side.
    names: tuple[tuple[int, ...], ...] = ()
    players: dict[int, str] = field(default_factory=dict)
    # Each is one game of the row: a column with a score such as 6/3, or a column for each side.
    scores: tuple[tuple[int, ...], ...] = ()
    # The columns' scores are the winners' and the losers', whichever side those were.
    winners_score_first: bool = False
    verdict: int | None = None
    date: int | None = None
    notes: tuple[Message, ...] = ()


@dataclass(frozen=True)
class _Column:
    at: int
    header: str
    words: list[str]
    # Some of those that hold anything.
    cells: list[str]

    def says(self, vocabulary: frozenset[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    def mostly(self, fits: list[bool]) -> bool:
        return 2 * sum(fits) > len(self.cells)

    @property
    def holds_numbers(self) -> bool:
        return self.mostly([looks_numeric(cell) for cell in self.cells])

    @property
    def holds_marks(self) -> bool:
        return self.mostly([cell == "0" or sides.marked_side(cell) is not None for cell in self.cells])

    @property
    def holds_whole_scores(self) -> bool:
        return self.mostly([sum(not sign.isdigit() for sign in cell.removesuffix(".0")) > 0 for cell in self.cells])

    def names_any_of(self, known: Directory) -> bool:
        return any(known.fitting(name) for cell in set(self.cells) for name in names_in(cell, known))


def layout_of(header: FileRow, rows: Sequence[FileRow], known: Directory) -> Layout:
    """Raises `UnreadableError` unless the header names two sides and a result."""
    columns = [_column(at, text, rows) for at, text in enumerate(header.cells) if text]
    date = _date_column(columns)
    columns = [column for column in columns if column is not date and column.cells]
    marked = [column for column in columns if _is_a_players_own(column, known)]
    names: tuple[tuple[int, ...], ...] = ()
    notes: tuple[Message, ...] = ()
    if len(marked) > 2 or (len(marked) == 2 and all(known.fitting(column.header) for column in marked)):
        rest = [column for column in columns if column not in marked]
        two = _marked_sides(marked, rest)
    else:
        marked, listing = [], _columns_of_names(columns, known)
        rest = [column for column in columns if column not in listing]
        two, names, notes = _listed_sides(listing)
    scores, winners_score_first = _score_columns(rest, two)
    unused = [column for column in rest if not any(column.at in game for game in scores)]
    verdict = next((column.at for column in unused if column.says(_VERDICTS)), None)
    if not (scores or verdict is not None or sides.WINNERS in two):
        template = gettext_noop("No column has the result. Call it “score” or “winner”, or “score_1” and “score_2”.")
        raise UnreadableError(Message(template))
    players = {column.at: column.header for column in marked}
    return Layout(two, names, players, scores, winners_score_first, verdict, date.at if date else None, notes)


def _column(at: int, header: str, rows: Sequence[FileRow]) -> _Column:
    cells = (row.cells[at] for row in rows if at < len(row.cells) and not is_blank(row.cells[at]))
    return _Column(at, header, sides.words_of(header), list(islice(cells, ROWS_SAMPLED)))


def _date_column(columns: list[_Column]) -> _Column | None:
    """A spreadsheet turns a score such as 6/3 into a date, which has to be noticed as a score."""
    others = [column for column in columns if not _is_a_score(column)]
    dated = [column for column in others if column.mostly([is_written_date(cell) for cell in column.cells])]
    named = [column for column in others if column.says(_DATES) and not column.holds_marks]
    called_date = [column for column in named if column.words == ["date"]]
    return next(iter([column for column in named if column in dated] or dated or called_date), None)


def _is_a_score(column: _Column) -> bool:
    return _is_a_set(column) or any(map(column.says, _SCORES)) or column.words == ["result"]


def _is_a_set(column: _Column) -> bool:
    return any(word in _SETS and after.isdigit() for word, after in pairwise(column.words))


def _is_a_players_own(column: _Column, known: Directory) -> bool:
    if not column.holds_marks:
        return False
    is_reserved = _is_a_score(column) or column.says(_VERDICTS | _ASIDES | _COUNTERS | _SETS | _PLAYERS)
    return bool(known.named(column.header)) or not (is_reserved or sides.marked_side(column.header))


def _marked_sides(marked: list[_Column], rest: list[_Column]) -> tuple[str, str]:
    found = {side for column in marked for cell in column.cells if (side := sides.marked_side(cell))} - {sides.TIE}
    if len(found) != 2:
        template = gettext_noop("Under the players' names, mark two sides, such as A and B or W and L.")
        raise UnreadableError(Message(template))
    in_headers = [side for column in rest if (side := sides.any_side(column.words)) in found]
    if not found & {sides.FIRST, sides.WINNERS} and not in_headers and any(map(_is_a_score, rest)):
        template = gettext_noop("Nothing says whose score comes first. Give a column of scores for each of %(sides)s.")
        raise UnreadableError(Message(template, sides=quoted(sorted(found))))
    first, second = sides.in_order([*in_headers, *sorted(found)])
    return first, second


def _columns_of_names(columns: list[_Column], known: Directory) -> list[_Column]:
    texts = [column for column in columns if not (_is_a_score(column) or column.says(_ASIDES))]
    if not any(sides.named_side(column.words) == sides.LOSERS for column in texts):
        texts = [column for column in texts if not column.says(_VERDICTS)]
    headed = [column for column in texts if column.says(_PLAYERS) or sides.named_side(column.words)]
    familiar = [column for column in texts if column.names_any_of(known)]
    if len(familiar) < 2:
        return [column for column in headed if column in familiar or not column.holds_numbers]
    # Beside columns of players, "Home team" holds a team's name. But "Player 6" may hold only guests.
    numbered = [column for column in headed if column.says(_PLAYERS - sides.TEAM_WORDS) and not column.holds_numbers]
    chosen = [column for column in texts if column in numbered or (column in familiar and column in headed)]
    return chosen if len(chosen) > 1 else familiar


def _listed_sides(columns: list[_Column]) -> tuple[tuple[str, str], tuple[tuple[int, ...], ...], tuple[Message, ...]]:
    named = [sides.named_side(column.words) for column in columns]
    notes: tuple[Message, ...] = ()
    if columns and not any(named) and len(columns) % 2 == 0:
        columns, half = _by_number(columns), len(columns) // 2
        named = [sides.FIRST if at < half else sides.SECOND for at in range(len(columns))]
        template = gettext_noop("%(first)s were read as one side, and %(second)s as the other.")
        headers = [column.header for column in columns]
        notes = (Message(template, first=quoted(headers[:half]), second=quoted(headers[half:])),) if half > 1 else ()
    # As in "Player, Partner, Opponent 1, Opponent 2".
    chosen = [side or sides.FIRST for side in named]
    if len(two := sides.in_order(chosen)) != 2:
        template = gettext_noop(
            "The two sides were not found. A games file has the headers date, team_1, team_2, score_1 and score_2, "
            "with ; between a team's names."
        )
        raise UnreadableError(Message(template))
    by_side = (tuple(column.at for column, own in zip(columns, chosen, strict=True) if own == side) for side in two)
    return (two[0], two[1]), tuple(by_side), notes


def _by_number(columns: list[_Column]) -> list[_Column]:
    """Put "Player 1" before "Player 2", wherever they stand."""
    is_numbered = all(column.words[-1:] and column.words[-1].isdecimal() for column in columns)
    is_one_series = is_numbered and len({column.words[-1] for column in columns}) == len(columns)
    return sorted(columns, key=lambda column: int(column.words[-1])) if is_one_series else columns


def _score_columns(columns: list[_Column], two: tuple[str, str]) -> tuple[tuple[tuple[int, ...], ...], bool]:
    # Names of teams and the like are no scores, but a spreadsheet's "3-Jun" was one.
    numbers = [column for column in columns if column.holds_numbers or any(map(is_written_date, column.cells))]
    sets = [column for column in numbers if _is_a_set(column)]
    by_word = ([column for column in numbers if column.says(words)] for words in _SCORES)
    results = [column for column in numbers if column.words == ["result"] and column.holds_whole_scores]
    by_side = [column for column in numbers if sides.named_side(column.words) in two]
    found = sets or next(filter(None, by_word), []) or results or (by_side if len(by_side) == 2 else [])
    if all(column.holds_whole_scores for column in found) and (sets or len(found) < 2):
        return tuple((column.at,) for column in found), False
    if len(found) % 2 or (len(found) > 2 and not sets):
        template = gettext_noop(
            "The score is unclear from %(headers)s. Keep one column for each side, or one for both."
        )
        raise UnreadableError(Message(template, headers=quoted(column.header for column in found)))
    pairs = [_first_side_first(pair, two) for pair in zip(found[::2], found[1::2], strict=True)]
    return tuple((first.at, second.at) for first, second in pairs), _side_scored(pairs[0][0]) == sides.WINNERS


def _first_side_first(pair: tuple[_Column, _Column], two: tuple[str, str]) -> tuple[_Column, _Column]:
    is_turned = tuple(map(_side_scored, pair)) in (
        two[::-1],
        (sides.LOSERS, sides.WINNERS),
        (sides.SECOND, sides.FIRST),
    )
    return pair[::-1] if is_turned else pair


def _side_scored(column: _Column) -> str | None:
    """In "set 2 score 1", the first number is the set's."""
    words = [word for before, word in zip(["", *column.words], column.words, strict=False) if before not in _SETS]
    return sides.any_side(words if _is_a_set(column) else column.words)
