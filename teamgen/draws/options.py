"""The options under "More", which a roster keeps as JSON."""

from collections import Counter
from dataclasses import asdict, dataclass, fields
from decimal import Decimal

from rosters.common.text import fold
from rosters.models import Roster
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.values.blanks import is_blank
from rosters.parsing.values.decimals import LARGEST, parse_rating

VERSION = 1
MOST_MIXED_UP = 5


@dataclass(frozen=True)
class More:
    # By id, so that the choice outlasts a new name.
    criteria: tuple[int, ...] = ()
    age: bool = False
    # Columns go by header, so that the choice outlasts a newer export.
    numbers: tuple[str, ...] = ()
    within_gender: bool = False
    within_role: bool = False
    categories: tuple[str, ...] = ()
    nobody_alone: bool = False
    # How many earlier draws' teammates to part.
    mix_up: int = 0

    @classmethod
    def from_json(cls, stored: dict[str, object]) -> "More":
        known = {field.name: stored[field.name] for field in fields(cls) if field.name in stored}
        return cls(**{name: tuple(value) if isinstance(value, list) else value for name, value in known.items()})  # type: ignore[arg-type]

    def to_json(self) -> dict[str, object]:
        values = {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}
        return {"version": VERSION, **values}


def save_more(*, roster: Roster, more: More) -> None:
    roster.more = more.to_json()
    roster.save(update_fields=["more"])


def number_in(cell: object) -> Decimal | None:
    number = parse_rating(category_in(cell))
    return number if number is not None and abs(number) <= LARGEST else None


def category_in(cell: object) -> str:
    return "" if cell is None or is_blank(str(cell)) else str(cell).strip()


def usable_columns(roster: Roster) -> tuple[list[str], list[str]]:
    """The headers of the kept columns that hold numbers, and of those that sort players into groups."""
    rows = list(roster.players.listed().values_list("kept", flat=True))
    numbers, categories = [], []
    for column in roster.columns:
        if column["meaning"] not in (Meaning.OTHER, Meaning.RATING):
            continue
        cells = Counter(fold(cell) for row in rows if (cell := category_in(row.get(column["header"]))))
        numeric = sum(count for cell, count in cells.items() if number_in(cell) is not None)
        if len(cells) > 1 and numeric >= 0.8 * cells.total():
            numbers.append(column["header"])
        # Where most cells differ, as e-mail addresses do, there are no groups to spread.
        if column["meaning"] == Meaning.OTHER and cells and len(cells) <= cells.total() / 2:
            categories.append(column["header"])
    return numbers, categories
