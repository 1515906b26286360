"""Simulates tryouts whose true abilities are known, and measures the ratings against them.

Run as `python -m benchmarks.ratings`. Errors are standard deviations, in rating points.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, pstdev

from tryouts.rating.certainty import measure_certainty
from tryouts.rating.leniency import measure_leniency
from tryouts.rating.ratings import Leans, rate
from tryouts.rating.score_table import POINTS_A_STEP, Sheet, tabulate

PLAYERS, EVALUATORS = 96, 8
WEIGHTS = dict.fromkeys(range(5), 1)
# Standard deviations, in steps of the 1 to 5 scale.
ABILITY, IMPRESSION, SLIP = 0.7, 0.3, 0.5


@dataclass(frozen=True)
class Plan:
    name: str
    watchers: Callable[[random.Random, int], list[int]]
    sorted_by_ability: bool = False


def any_two(rng: random.Random, player: int) -> list[int]:
    return rng.sample(range(EVALUATORS), 2)


def own_pair(rng: random.Random, player: int) -> list[int]:
    pair = player // (2 * PLAYERS // EVALUATORS)
    return [2 * pair, 2 * pair + 1]


def own_pair_and_a_visitor(rng: random.Random, player: int) -> list[int]:
    pair = own_pair(rng, player)
    return pair if player % 4 else [*pair, rng.choice([other for other in range(EVALUATORS) if other not in pair])]


PLANS = [
    Plan("Any two evaluators a player", any_two),
    Plan("Four groups, one player in four seen by a visitor", own_pair_and_a_visitor),
    Plan("The same, grouped by ability", own_pair_and_a_visitor, sorted_by_ability=True),
    Plan("Grouped by ability, no visitors", own_pair, sorted_by_ability=True),
]


def hold_tryout(rng: random.Random, plan: Plan, spread: float) -> tuple[list[float], Sheet]:
    abilities = [rng.gauss(3, ABILITY) for _ in range(PLAYERS)]
    if plan.sorted_by_ability:
        abilities.sort()
    leans = [rng.gauss(0, spread) for _ in range(EVALUATORS)]
    scores = []
    for player, ability in enumerate(abilities):
        for evaluator in plan.watchers(rng, player):
            impression = rng.gauss(ability + leans[evaluator], IMPRESSION)
            for criterion in WEIGHTS:
                scores.append((player, criterion, evaluator, max(1, min(5, round(rng.gauss(impression, SLIP))))))
    return abilities, tabulate(scores)


def error(abilities: list[float], sheet: Sheet, leans: Leans | None) -> float:
    ratings = [float(rate(sheet[player], WEIGHTS, leans=leans).value or 0) for player in range(PLAYERS)]
    return pstdev(rating - POINTS_A_STEP * ability for rating, ability in zip(ratings, abilities, strict=True))


def measure(rng: random.Random, plan: Plan, spread: float) -> tuple[float, ...]:
    abilities, sheet = hold_tryout(rng, plan, spread)
    leniency = measure_leniency(sheet)
    stated = measure_certainty([(1, sheet)], WEIGHTS, leniency)
    assert stated
    plain, corrected = error(abilities, sheet, None), error(abilities, sheet, leniency.leans)
    return plain, stated.plain, corrected, stated.corrected, stated.correction_helps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tryouts", type=int, default=200, help="tryouts for each row (default: 200)")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    print("| Who scores whom | Spread of leans | Plain error (stated) | Corrected error (stated) | Suggested |")
    print("|---|---|---|---|---|")
    for spread in (0.5, 0.0):
        for plan in PLANS:
            rng = random.Random(f"{options.seed} {plan.name} {spread}")
            runs = [measure(rng, plan, spread) for _ in range(options.tryouts)]
            figures = "{:.1f} ({:.1f}) | {:.1f} ({:.1f}) | {:.0%}".format(*map(fmean, zip(*runs, strict=True)))
            print(f"| {plan.name} | {spread:g} | {figures} |")


if __name__ == "__main__":
    main()
