"""Tells the values on a typed line from the names, also where only a space lies between them."""

from collections import Counter
from collections.abc import Sequence

from rosters.common.text import fold, terms
from rosters.parsing.files.titles import is_occasion
from rosters.parsing.lists.known import Known
from rosters.parsing.results import FileRow
from rosters.parsing.values.blanks import is_blank, yes_or_no
from rosters.parsing.values.decimals import looks_numeric
from rosters.parsing.values.genders import is_gender
from rosters.parsing.values.rating_words import NUMBER_WORDS, are_grades, is_scale_word
from rosters.parsing.values.role_words import is_role

# Also words for a girl or a boy.
_FIRST_NAMES = frozenset({"Nina", "Nino", "Guy"})
# Also words for yes.
_SURNAMES = terms("late|sim|si")
_NUMBERED_THINGS = terms(
    "player|guest|sub|kid|child|student|friend|person|name|test|team|club|group|table|pitch|field|court|week|game|"
    "no|number|p|spieler|joueur|jugador|jogador"
)


def is_value(text: str) -> bool:
    if text in _FIRST_NAMES:
        return False
    return looks_numeric(text) or is_gender(text) or is_role(text) or is_scale_word(text) or text in NUMBER_WORDS


def could_be_name(text: str) -> bool:
    has_a_capital = len(text) > 1 and text != text.lower()
    return has_a_capital and not (is_value(text) or is_blank(text) or are_grades([text]))


def says_if_playing(text: str) -> bool | None:
    """For "out", "yes" or ❌ after a name. A letter or a digit there is some other value."""
    is_a_word = len(text) > 1 or not text.isalnum()
    return (
        yes_or_no(text)
        if is_a_word and fold(text) not in _SURNAMES and not is_value(text) and len(text.split()) <= 4
        else None
    )


def with_trailing_values(rows: Sequence[FileRow], known: Known) -> list[FileRow]:
    """ "Ana Holt 4" has a rating, but "Player 1" is a name, and so is "Sam 2" beside another Sam."""
    peeled = {row: cells for row in rows if _can_be_peeled(row, known) and len(cells := _peeled(row.cells[0])) > 1}
    stems = Counter(fold(cells[0]) for cells in peeled.values())
    plain_names = {fold(row.cells[0]) for row in rows if row not in peeled}
    with_numbers = len(peeled) + sum(any(map(looks_numeric, row.cells[1:])) for row in rows)
    is_rated_list = with_numbers * 2 >= len(rows) and len(stems) >= 0.7 * len(peeled) and len(rows) > 1

    def is_a_name(row: FileRow) -> bool:
        stem, number, *more = peeled[row]
        if fold(stem) in _NUMBERED_THINGS or (is_occasion(row.cells[0]) and not is_rated_list):
            return True
        if more or not number.isdecimal() or len(number) > 2:
            return False
        if is_rated_list:
            return stems.keys() <= plain_names
        has_namesake = stems[fold(stem)] > 1 or fold(stem) in plain_names
        one_before = stem if number == "2" else f"{stem} {int(number) - 1}"
        return has_namesake or bool(known.players.named(one_before))

    return [
        FileRow(row.line, peeled[row] + row.cells[1:]) if row in peeled and not is_a_name(row) else row for row in rows
    ]


def _can_be_peeled(row: FileRow, known: Known) -> bool:
    """With a rating after a comma, the number before it belongs to the name."""
    return not any(map(looks_numeric, row.cells[1:])) and not known.players.named(row.cells[0])


def _peeled(text: str) -> tuple[str, ...]:
    words = text.split(" ")
    values: list[str] = []
    while len(words) > 1 and len(values) < 3 and _can_trail(words[-1]):
        values.insert(0, words.pop().strip("()"))
    if values and len(words) > 1 and words[-1] in ("rating", "level", "skill"):
        words.pop()
    has_a_rating = any(looks_numeric(value) or value in NUMBER_WORDS for value in values)
    return (" ".join(words), *values) if has_a_rating or values == ["GK"] else (text,)


def _can_trail(word: str) -> bool:
    # Surnames such as Mann, Guy and Keeper are capitalised; a value typed after a name is not, or is a short code.
    word = word.strip("()")
    is_code = word.islower() or word in ("F", "M", "GK")
    return looks_numeric(word) or (is_code and (is_gender(word) or is_role(word) or word in NUMBER_WORDS))
