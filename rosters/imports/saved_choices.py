"""A league's choices for a file, kept for the next file with the same headers."""

import hashlib
import json
from decimal import Decimal

from rosters.common.text import fold
from rosters.leagues.models import League
from rosters.parsing.choices import Choices
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.columns.uses import suggested_uses
from rosters.parsing.results import Reading, Table

VERSION = 1
MOST_REMEMBERED = 50


def headers_digest(table: Table) -> str:
    return hashlib.sha256(json.dumps(sorted(map(fold, table.headers))).encode()).hexdigest()


def remember(*, league: League, reading: Reading, choices: Choices) -> None:
    if not reading.table.has_header:
        return
    stored = {
        "version": VERSION,
        "columns": {column.header: column.meaning.value for column in reading.columns},
        "kept": [column.header for column in reading.columns if column.kept],
        "uses": {column.header: column.use for column in reading.columns if column.use},
        "word_orders": {column.header: list(column.words) for column in reading.columns if column.words},
        "weights": {header: str(weight) for header, weight in choices.weights.items()},
        "lower_is_stronger": {header: lower for header, lower in choices.lower_is_stronger.items() if header},
        "day_first": choices.day_first,
    }
    digest = headers_digest(reading.table)
    league.remembered_choices.update_or_create(headers_digest=digest, defaults={"choices": stored})
    oldest = list(league.remembered_choices.order_by("-pk").values_list("pk", flat=True)[MOST_REMEMBERED:])
    league.remembered_choices.filter(pk__in=oldest).delete()


def recall(league: League, table: Table) -> Choices | None:
    memory = league.remembered_choices.filter(headers_digest=headers_digest(table)).first()
    if memory is None or not table.has_header:
        return None
    stored = memory.choices
    return Choices(
        columns={header: Meaning(meaning) for header, meaning in stored["columns"].items()},
        kept=frozenset(stored["kept"]),
        # The first release knew no uses.
        uses=stored["uses"] if "uses" in stored else suggested_uses(table),
        word_orders={header: tuple(words) for header, words in stored["word_orders"].items()},
        weights={header: Decimal(weight) for header, weight in stored["weights"].items()},
        lower_is_stronger=stored.get("lower_is_stronger", {}),
        day_first=stored["day_first"],
    )
