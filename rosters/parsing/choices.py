"""What a person can tell the reader, in the preview or with flags."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from rosters.common.messages import Message, UnreadableError, gettext_noop, listed
from rosters.common.text import fold
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.lists.known import NOTHING, Known


@dataclass(frozen=True)
class Choices:
    """Columns go by their header, in any letter case, or by their number from 1."""

    columns: Mapping[str, Meaning] = field(default_factory=dict)
    ignore: frozenset[Meaning] = frozenset()
    sheet: str | None = None
    encoding: str = ""
    division: str | None = None
    # Read every division, each player with their own, where the reader would otherwise ask for one.
    all_divisions: bool = False
    # A rating column's words, weakest first. The order under "" serves any column.
    word_orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    weights: Mapping[str, Decimal] = field(default_factory=dict)
    # Whether a lower value is stronger. As with word orders, "" serves any column.
    lower_is_stronger: Mapping[str, bool] = field(default_factory=dict)
    day_first: bool | None = None
    keep_both: bool = False
    # Columns to copy into each player's `kept`, beside those that have a meaning. None copies no column at all.
    kept: frozenset[str] | None = frozenset()
    # What the site is to do with some of those. The reader only passes it on.
    uses: Mapping[str, str] = field(default_factory=dict)
    # Take a player without a value that cannot be read, where the reader would otherwise leave out the line.
    lenient: bool = False
    known: Known = NOTHING


def column_flags(flags: Iterable[str]) -> dict[str, Meaning]:
    """`Choices.columns` from the values of `--column FIELD=HEADER`."""
    return {header: Meaning(name) for header, name in fields_by_header(flags, list(Meaning)).items()}


def fields_by_header(flags: Iterable[str], fields: Sequence[str]) -> dict[str, str]:
    columns = {}
    for flag in flags:
        name, _, header = flag.partition("=")
        key = fold(name).replace(" ", "_").replace("-", "_")
        if key not in fields or not header.strip():
            template = gettext_noop("--column takes FIELD=HEADER, not “%(flag)s”. The fields are: %(fields)s.")
            raise UnreadableError(Message(template, flag=flag, fields=listed(fields)))
        columns[header] = key
    return columns


def direction_flags(flags: Iterable[str]) -> dict[str, bool]:
    """`Choices.lower_is_stronger` from the values of `--measured HEADER=lower`."""
    directions = {}
    for flag in flags:
        header, _, better = flag.rpartition("=")
        if not header.strip() or fold(better) not in ("lower", "higher"):
            template = gettext_noop("--measured takes HEADER=lower or HEADER=higher, not “%(flag)s”.")
            raise UnreadableError(Message(template, flag=flag))
        directions[header] = fold(better) == "lower"
    return directions


def word_order_flag(flag: str | None) -> dict[str, tuple[str, ...]]:
    """`Choices.word_orders` from the value of `--rating-order LOW;MID;HIGH`."""
    order = tuple(word.strip() for word in (flag or "").split(";") if word.strip())
    return {"": order} if order else {}
