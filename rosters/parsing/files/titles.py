"""The lines of a sheet or a list that are no player: titles, headings, totals and remarks."""

import re
from collections.abc import Sequence

from rosters.common.text import fold, terms
from rosters.matching.players import Directory
from rosters.parsing.columns.headers import hint
from rosters.parsing.columns.meanings import NAMING
from rosters.parsing.results import FileRow
from rosters.parsing.values.decimals import parse_rating

_TOTAL = re.compile(
    r"(?:(?:grand|team|overall|sub) ?)?(?:totals?|sum|averages?|avg|mean|median|count|summe|gesamt|durchschnitt|"
    r"moyenne|promedio|totaal|totale|итого|合计|合計|总计|平均)(?: (?:players|rating|score|of .*))?"
    r"[.:]?(?: ?\(?\d[\d.,]*\)?)?"
    r"(?: players)?|\d+ (?:players|rows|records)"
)
NOT_PLAYING = (
    r"outs?|maybes?|absent|away|injured|unavailable|not (?:playing|coming|available|going)|declined|"
    r"(?:can'?t|cannot) (?:make it|come|play)|wait ?(?:ing )?list"
)
_HEADING = re.compile(
    r"[^\w\s]{0,3} ?(?:boys|girls|men|women|players|forwards|defen[cs]e|defenders|midfielders|goalies|keepers|"
    rf"goalkeepers|skaters|subs|reserves|in|{NOT_PLAYING}|team \w{{1,2}}|u-?\d\d?(?: \w+)?|\d\d?u(?: \w+)?)"
    r"(?: tonight| today| this week)?(?: ?\(\d+\))?[:*_ ]*|[^,;]*:"
)
_OCCASION = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tonight|roster|list|league|draft|draw|tryouts?|players|teams|"
    r"fc|afc|club|united|tournament|season|session|division|sign[ -]?ups?|ratings|pick[ -]?up|soccer|football|futsal|"
    r"hockey|ultimate|frisbee|(?:base|soft|basket|volley|net|dodge|kick)ball|cricket|rugby|indoor|a[ -]side|"
    r"u-?\d\d?|\d\d?u|20\d\d|\d+ ?[ap]m)\b"
)
_FOOTNOTE = re.compile(r"[*#†©]|(?:notes?|source|generated|exported|printed|report|last updated|updated|page)\b[ :].")
_PARTICLES = terms("af|al|bin|binti|da|das|de|del|della|den|der|di|do|dos|du|el|la|le|ten|ter|van|von|y|zu")
_MOST_AT_AN_EDGE = 3


def is_total(text: str) -> bool:
    return len(text) < 40 and bool(_TOTAL.fullmatch(fold(text)))


def is_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(fold(text)))


def is_sentence(text: str) -> bool:
    is_footnote = _FOOTNOTE.match(fold(text)) and (len(text.split()) > 2 or re.search(r" \d", text))
    return len(text.split()) > 6 or bool(is_footnote)


def is_occasion(text: str) -> bool:
    return " " in text and bool(_OCCASION.search(fold(text)))


def split_titles(rows: Sequence[FileRow], listed: Directory) -> tuple[list[FileRow], list[FileRow]]:
    """For a list with no header: the lines of players, and the headings, totals and notes among them."""
    edges = {*_titles(rows), *_remarks_below(rows)}
    players: list[FileRow] = []
    rest: list[FileRow] = []
    for row in rows:
        aside = row.filled == 1 and (is_heading(row.opening) or is_sentence(row.opening))
        is_left_out = aside or row in edges or is_total(row.opening)
        (rest if is_left_out and not listed.named(row.opening) else players).append(row)
    return players, rest


def could_be_title(rows: Sequence[FileRow]) -> bool:
    """True if the first line alone has no values. It may as well be a player who was not scored."""
    return len(rows) > 3 and rows[0].filled == 1 and all(row.filled > 1 for row in rows[1:])


def _titles(rows: Sequence[FileRow]) -> Sequence[FileRow]:
    if could_be_title(rows) and rows[1].line > rows[0].line + 1 and _has_no_gap(rows[1:]):
        return rows[:1]
    count = 0
    while count < min(_MOST_AT_AN_EDGE, len(rows) - 1) and _is_title(rows[count], rows[count + 1 :]):
        count += 1
    return rows[:count]


def _is_title(row: FileRow, below: Sequence[FileRow]) -> bool:
    text = " ".join(filter(None, row.cells))
    if _is_loose_header(text):
        return True
    # "Sunday Okon, 4" is a player, and "Team list 2026" is not.
    if any(_is_usual_rating(cell, below) for cell in row.cells[1:]):
        return False
    says_when = row.filled == 1 or any(char.isdigit() for char in text)
    # In "Club 1", "Club 2", the first is no title.
    stands_out = sum(is_occasion(" ".join(other.cells)) for other in below[:20]) * 2 <= len(below[:20])
    return (says_when and stands_out and is_occasion(text)) or _is_remark(row, below)


def _remarks_below(rows: Sequence[FileRow]) -> Sequence[FileRow]:
    start = len(rows)
    while start > max(1, len(rows) - _MOST_AT_AN_EDGE) and _is_remark(rows[start - 1], rows[: start - 1]):
        start -= 1
    return rows[start:]


def _is_remark(row: FileRow, others: Sequence[FileRow]) -> bool:
    """ "See you all there", in a list whose names have capitals."""
    words = row.opening.split()
    if row.filled > 1 or len(words) < 3 or len(others) < 3:
        return False
    names_have_capitals = sum(not _small_words(other.opening) for other in others[:40]) >= 0.7 * len(others[:40])
    return names_have_capitals and words[0][0].isupper() and _small_words(row.opening) > 1


def _small_words(text: str) -> int:
    return sum(word.isalpha() and word.islower() and word not in _PARTICLES for word in text.split())


def _is_loose_header(text: str) -> bool:
    """ "Name Rating", with nothing but spaces or dashes between its words."""
    hints = [hint(word) for word in re.findall(r"[^\W\d]+", text)[:8]]
    meanings = {found.meaning for found in hints if found}
    return all(hints) and bool(meanings & NAMING) and bool(meanings - NAMING)


def _is_usual_rating(cell: str, below: Sequence[FileRow]) -> bool:
    if (number := parse_rating(cell)) is None:
        return False
    return not 2000 <= number <= 2100 or any(
        (parse_rating(cell) or 0) > 500 for row in below[:20] for cell in row.cells
    )


def _has_no_gap(rows: Sequence[FileRow]) -> bool:
    return sum(row.length for row in rows) == rows[-1].line + rows[-1].length - rows[0].line
