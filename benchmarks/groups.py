"""Simulates tryouts whose groups change each day, and measures the correction for groups against the truth.

Run as `python -m benchmarks.groups`. Errors are standard deviations of rating minus ability, in points.
"""

import argparse
import random
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import fmean, pstdev

from benchmarks.ratings import ABILITY, IMPRESSION, SLIP, WEIGHTS
from tryouts.rating.gauges import USUAL_SCALE
from tryouts.rating.group_fit import Outing
from tryouts.rating.score_table import POINTS_A_STEP
from tryouts.rating.scoring import Cell, Corrections, Scheme, Scoring

LEAN, PANEL = 0.5, 2
# How far a coordinator's idea of a child is off, where the first day's groups are sorted by it.
REPUTATION = 0.5
SCHEME = Scheme(
    gauges=dict.fromkeys(WEIGHTS, USUAL_SCALE),
    weights=WEIGHTS,
    day_weights={},
    drop_extremes=False,
    corrections=Corrections(),
)
BOTH = Corrections(evaluators=True, groups=True)


@dataclass(frozen=True)
class Plan:
    name: str
    # How far evaluators judge against the group.
    share: float
    begins_sorted: bool = False
    days: int = 3
    players: int = 96
    groups: int = 4
    evaluators: int = 8


PLANS = [
    Plan("Judged wholly against the group", 1),
    Plan("Half against the group", 0.5),
    Plan("On one scale", 0),
    Plan("Wholly against the group, sorted from the first day", 1, begins_sorted=True),
    Plan("On one scale, sorted from the first day", 0, begins_sorted=True),
    Plan("Half against the group, sorted, one day only", 0.5, begins_sorted=True, days=1),
]


def hold_tryout(rng: random.Random, plan: Plan) -> tuple[list[float], list[Cell]]:
    """After each day the children are regrouped by their average so far."""
    abilities = [rng.gauss(3, ABILITY) for _ in range(plan.players)]
    leans = [rng.gauss(0, LEAN) for _ in range(plan.evaluators)]
    standing = [rng.gauss(ability * plan.begins_sorted, REPUTATION) for ability in abilities]
    cells: list[Cell] = []
    given: list[list[int]] = [[] for _ in abilities]
    for day in range(plan.days):
        order = sorted(range(plan.players), key=standing.__getitem__)
        for group in range(plan.groups):
            members = order[group * plan.players // plan.groups : (group + 1) * plan.players // plan.groups]
            shift = -plan.share * (fmean(abilities[player] for player in members) - 3)
            for evaluator in rng.sample(range(plan.evaluators), PANEL):
                for player in members:
                    impression = rng.gauss(abilities[player] + leans[evaluator] + shift, IMPRESSION)
                    for criterion in WEIGHTS:
                        score = max(1, min(5, round(rng.gauss(impression, SLIP))))
                        given[player].append(score)
                        cells.append(Cell(player, criterion, evaluator, (Decimal(score),), Outing(day, group)))
        standing = list(map(fmean, given))
    return abilities, cells


def error(abilities: list[float], scoring: Scoring) -> float:
    ratings = [float(scoring.rating_of(player, WEIGHTS).value or 0) for player in range(len(abilities))]
    return pstdev(rating - POINTS_A_STEP * ability for rating, ability in zip(ratings, abilities, strict=True))


def measure(rng: random.Random, plan: Plan) -> tuple[float, ...]:
    """The real and the stated error, plain and with both corrections, and whether that of groups is suggested."""
    abilities, cells = hold_tryout(rng, plan)
    plain, corrected = Scoring(cells, SCHEME), Scoring(cells, replace(SCHEME, corrections=BOTH))
    errors = (error(abilities, plain), plain.noise or 0, error(abilities, corrected), corrected.noise or 0)
    return (*errors, plain.suggests_groups)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tryouts", type=int, default=100, help="tryouts for each row (default: 100)")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    print("| Evaluators | Plain error (stated) | With both corrections (stated) | Suggested |\n|---|---|---|---|")
    for plan in PLANS:
        rng = random.Random(f"{options.seed} {plan.name}")
        runs = [measure(rng, plan) for _ in range(options.tryouts)]
        figures = "{:.1f} ({:.1f}) | {:.1f} ({:.1f}) | {:.0%}".format(*map(fmean, zip(*runs, strict=True)))
        print(f"| {plan.name} | {figures} |")


if __name__ == "__main__":
    main()
