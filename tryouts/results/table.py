"""The rows of the results table."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from rosters.common.spreadsheets import Cell
from tryouts.files.card_export import namesake_ids
from tryouts.models import Card
from tryouts.rating.agreement import disagreeing
from tryouts.rating.ratings import ranks
from tryouts.results.standings import Results, Standing


@dataclass(frozen=True)
class ResultRow:
    standing: Standing
    rank: int | None
    # In the order of the criteria.
    points: list[Decimal | None]
    card_count: int
    notes: list[tuple[str, str]]
    disagrees: bool

    @property
    def point_texts(self) -> list[str]:
        return ["–" if points is None else str(points) for points in self.points]


def rows_of(results: Results) -> list[ResultRow]:
    """In order of name."""
    left_out, leans = results.left_out, results.leans
    cards = {
        (player, evaluator, day) for player, _, evaluator, _, day in results.score_rows if evaluator not in left_out
    }
    card_counts = Counter(player for player, _, _ in cards)
    notes = defaultdict(list)
    noted = Card.objects.filter(day__tryout=results.tryout).exclude(note="").order_by("pk")
    for player, evaluator, note in noted.values_list("player", "evaluator", "note"):
        notes[player].append((results.name_of(evaluator), note))
    standings = list(results.standings.values())
    rows = []
    for standing, rank in zip(standings, ranks([standing.rating for standing in standings]), strict=True):
        by_criterion, pk = standing.criterion_points, standing.player.pk
        points = [by_criterion.get(criterion.pk) for criterion in results.criteria]
        rows.append(
            ResultRow(standing, rank, points, card_counts[pk], notes[pk], bool(disagreeing(standing.scores, leans)))
        )
    return rows


def sort_rows(results: Results, rows: list[ResultRow], sort: str) -> tuple[str, list[ResultRow]]:
    """By "name", "rating", "cards", "notes" or a criterion's id; "-" in front reverses. Blanks always come last."""
    places = {row.standing.player.pk: place for place, row in enumerate(rows)}
    keys: dict[str, Callable[[ResultRow], Decimal | int | None]] = {
        "name": lambda row: places[row.standing.player.pk],
        "rating": lambda row: row.standing.rating,
        "cards": lambda row: row.card_count,
        "notes": lambda row: len(row.notes),
    }
    keys |= {str(criterion.pk): _points_at(place) for place, criterion in enumerate(results.criteria)}
    if sort.removeprefix("-") not in keys:
        sort = "-rating"
    key, sign = keys[sort.removeprefix("-")], -1 if sort.startswith("-") else 1
    return sort, sorted(rows, key=lambda row: (key(row) is None, sign * (key(row) or 0)))


def rating_rows(results: Results) -> list[list[Cell]]:
    """A roster that can be imported again, with the ratings in it."""
    ids = namesake_ids(results.players.values())
    lines: list[list[Cell]] = [["name", "rating", "gender", "role", "player id"]]
    for pk, standing in results.standings.items():
        player = standing.player
        lines.append([player.name, standing.rating, player.gender, player.role, player.platform_id or ids.get(pk)])
    return lines


def _points_at(place: int) -> Callable[[ResultRow], Decimal | None]:
    return lambda row: row.points[place]
