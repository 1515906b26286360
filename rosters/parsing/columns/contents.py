"""What a column's cells say about it, whatever its header."""

from collections.abc import Callable, Iterable

from rosters.common.text import fold
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.values.dates import is_written_date
from rosters.parsing.values.decimals import looks_numeric, parse_number
from rosters.parsing.values.genders import is_gender
from rosters.parsing.values.rating_words import are_grades, is_scale_word
from rosters.parsing.values.role_words import is_position_code, is_role

SAMPLE = 200


def share(test: Callable[[str], object], cells: Iterable[str]) -> float:
    results = [bool(test(cell)) for cell in cells]
    return sum(results) / len(results) if results else 0


def is_full_name(text: str) -> bool:
    return " " in text and not any(char.isdigit() for char in text)


def holds_names(cells: list[str], rows: int) -> bool:
    def could_be_name(cell: str) -> bool:
        plain = len(cell.split()) <= 5 and "@" not in cell and any(char.isalpha() for char in cell)
        return plain and not (looks_numeric(cell) or is_gender(cell) or is_role(cell) or is_scale_word(cell))

    enough = len(cells) >= 0.8 * min(rows, SAMPLE / 2)
    return enough and share(could_be_name, cells) >= 0.8 and len(set(cells)) > 0.5 * len(cells)


def meaning_of_cells(cells: list[str], *, has_header: bool) -> Meaning | None:
    if (
        share(is_gender, cells) >= 0.9
        and not any(map(is_position_code, cells))
        and {fold(cell) for cell in cells} - {"x", "open"}
    ):
        return Meaning.GENDER if not has_header or len(set(cells)) > 1 else None
    if not are_grades(cells) and share(lambda cell: is_role(cell) or fold(cell) in ("f", "m"), cells) >= 0.8:
        return Meaning.ROLE
    return (
        Meaning.BIRTH_DATE
        if not has_header and share(lambda cell: is_written_date(cell) and ":" not in cell, cells) >= 0.8
        else None
    )


def is_numbering(cells: list[str], *, labelled: bool) -> bool:
    """Row numbers, ids, years and phone numbers."""
    numbers = [number for cell in cells if (number := parse_number(cell)) is not None]
    counts_up = not labelled and len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    return counts_up or not numbers or min(numbers) >= 10_000 or all(1940 <= number <= 2100 for number in numbers)
