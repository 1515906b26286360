"""What a coordinator should deal with before trusting the ratings."""

from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from rosters.models import Player
from tryouts.models import Criterion
from tryouts.rating.gauges import Measure
from tryouts.rating.regrouping import Regrouping
from tryouts.results.corrections import too_few_changed
from tryouts.results.evaluators import panels_apart
from tryouts.results.history import held_events
from tryouts.results.standings import Results, Standing

# In points of 100: a whole step on a scale from 1 to 5.
FAR_BELOW = 25
FEWEST_FOR_A_USUAL_DROP = 5


@dataclass(frozen=True)
class OddValue:
    player: Player
    criterion: Criterion
    text: str


@dataclass(frozen=True)
class Warnings:
    held: int
    panels: list[list[str]]
    regrouping: Regrouping | None
    odd_values: list[OddValue]
    far_below_last_season: list[Standing]


def warnings_about(results: Results) -> Warnings:
    # Before the first card there is nothing to compare yet.
    regrouping = too_few_changed(results) if results.scoring.has_groups else None
    held = held_events(results.tryout).count()
    return Warnings(held, panels_apart(results), regrouping, _odd_values(results), far_below_last_season(results))


def far_below_last_season(results: Results) -> list[Standing]:
    """The furthest first. What the whole division has dropped, as after a move up in age, is nobody's own doing."""
    drops = {
        pk: each.player.previous_rating - each.rating
        for pk, each in results.standings.items()
        if each.rating is not None and each.player.previous_rating is not None and not each.override
    }
    usual = max(median(drops.values()), Decimal(0)) if len(drops) >= FEWEST_FOR_A_USUAL_DROP else 0
    furthest_first = sorted(drops, key=drops.__getitem__, reverse=True)
    return [results.standings[pk] for pk in furthest_first if drops[pk] - usual >= FAR_BELOW]


def _odd_values(results: Results) -> list[OddValue]:
    odd = []
    for criterion in results.criteria:
        if isinstance(gauge := criterion.gauge, Measure):
            for player, measurement in results.scoring.measured[criterion.pk].items():
                if measurement.is_implausible:
                    odd.append(OddValue(results.players[player], criterion, gauge.with_unit(measurement.best)))
    return odd
