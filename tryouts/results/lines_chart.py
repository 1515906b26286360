"""Ratings in order, each with its typical error, and the lines across them. Places are percentages."""

from dataclasses import dataclass

from tryouts.rating.certainty import Errors
from tryouts.results.lines import Lines, RatingLine

MARGIN = 4


@dataclass(frozen=True)
class Dot:
    across: str
    height: str
    top: str
    bottom: str
    is_near: bool


@dataclass(frozen=True)
class LinesChart:
    role: str
    dots: list[Dot]
    # Each with its height, and whether its label has more room on the left.
    lines: list[tuple[RatingLine, str, bool]]


def charts_of(lines: Lines) -> list[LinesChart]:
    """One for each role that is ranked by itself, and one for the rest."""
    roles = dict.fromkeys(line.role for line in lines.lines)
    errors = lines.results.scoring.errors if lines.can_tell else None
    return [_chart(role, [line for line in lines.lines if line.role == role], lines.ratings, errors) for role in roles]


def _chart(role: str, lines: list[RatingLine], ratings: dict[int, float], errors: Errors | None) -> LinesChart:
    players = sorted(dict.fromkeys(pk for line in lines for pk in line.players), key=lambda pk: -ratings[pk])
    reach = {pk: errors.of(pk) if errors else 0 for pk in players}
    highest = max(ratings[pk] + reach[pk] for pk in players) + MARGIN
    lowest = min(ratings[pk] - reach[pk] for pk in players) - MARGIN
    near = {each.player.pk for line in lines for each in line.near}

    def height(rating: float) -> str:
        return f"{(highest - rating) / (highest - lowest):.1%}"

    dots = [
        Dot(
            across=f"{(place + 0.5) / len(players):.2%}",
            height=height(ratings[pk]),
            top=height(ratings[pk] + reach[pk]),
            bottom=height(ratings[pk] - reach[pk]),
            is_near=pk in near,
        )
        for place, pk in enumerate(players)
    ]
    return LinesChart(role, dots, [(line, height(line.rating), 2 * line.above > len(line.players)) for line in lines])
