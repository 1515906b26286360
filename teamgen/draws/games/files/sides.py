"""The words with which a games file says which side is meant."""

import re
from itertools import pairwise

from rosters.common.text import fold, terms
from rosters.parsing.columns.headers import header_words

FIRST, SECOND, WINNERS, LOSERS, TIE = "1", "2", "winners", "losers", "tie"

_COUNTED = {**dict.fromkeys(terms("1|a|one|first"), FIRST), **dict.fromkeys(terms("2|b|two|second"), SECOND)}
_COLOURS = terms("red|blue|green|yellow|orange|white|black|dark|light|colour|color|bib|shirt|skin|north|south")
_NAMED = {
    **dict.fromkeys(terms("home|left|us|our"), FIRST),
    **dict.fromkeys(terms("away|right|them|their|visitor|opponent|opp|against"), SECOND),
    **dict.fromkeys(terms("winner|winning|won|win|w"), WINNERS),
    **dict.fromkeys(terms("loser|looser|losing|lost|loss|lose|l"), LOSERS),
    **{colour: colour for colour in _COLOURS},
}
_TIES = terms("d|t|x|draw|drawn|drew|tie|tied|even|level")
TEAM_WORDS = terms("team|side|pair|t|lineup|equipe|equipo|pareja|mannschaft")


def words_of(header: str) -> list[str]:
    return re.findall(r"[^\W\d]+|\d+", " ".join(header_words(header)))


def named_side(words: list[str]) -> str | None:
    """Read the side from "Team B", "home", "red defence" or "A2". A lone number, as in "Player 2", names none."""
    for word, after in pairwise(words):
        if word in TEAM_WORDS and after in _COUNTED:
            return _COUNTED[after]
    for word in words:
        if side := _NAMED.get(word) or _NAMED.get(word.removesuffix("s")):
            return side
    counters = [word for word in words if word in _COUNTED or word.isdigit()]
    return _COUNTED.get(counters[0]) if len(counters) > 1 else None


def any_side(words: list[str]) -> str | None:
    return named_side(words) or next((_COUNTED[word] for word in words if word in _COUNTED), None)


def marked_side(cell: str) -> str | None:
    """Read a cell that holds nothing but a side, such as "B", "Team 2", "W" or "draw"."""
    if (text := fold(cell).removesuffix(".0")) in _TIES:
        return TIE
    words = [word for word in words_of(text) if word not in TEAM_WORDS]
    return any_side(words) if len(words) == 1 else None


def in_order(sides: list[str]) -> list[str]:
    """Side 1 and the winners come first. Colours stay as they came."""
    return sorted(dict.fromkeys(sides), key=lambda side: side in (SECOND, LOSERS))
