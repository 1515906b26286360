"""What a coordinator should deal with before trusting the ratings."""

from dataclasses import dataclass

from rosters.models import Player
from tryouts.models import Criterion
from tryouts.rating.gauges import Measure
from tryouts.rating.regrouping import Regrouping
from tryouts.results.corrections import too_few_changed
from tryouts.results.evaluators import panels_apart
from tryouts.results.history import held_events
from tryouts.results.standings import Results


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


def warnings_about(results: Results) -> Warnings:
    # Before the first card there is nothing to compare yet.
    regrouping = too_few_changed(results) if results.scoring.has_groups else None
    return Warnings(held_events(results.tryout).count(), panels_apart(results), regrouping, _odd_values(results))


def _odd_values(results: Results) -> list[OddValue]:
    odd = []
    for criterion in results.criteria:
        if isinstance(gauge := criterion.gauge, Measure):
            for player, measurement in results.scoring.measured[criterion.pk].items():
                if measurement.is_implausible:
                    odd.append(OddValue(results.players[player], criterion, gauge.with_unit(measurement.best)))
    return odd
