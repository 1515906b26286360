"""Times a draw in tiers against a plain one, and tries "Look again" on simulated tryouts.

Run it with `python -m benchmarks.tiers`.
"""

import random
import time
from dataclasses import replace
from decimal import Decimal
from statistics import fmean, median

from benchmarks.balancing_rosters import Shape, roster
from teamgen.balancing import Problem, Tier, split
from tryouts.rating.close_calls import CloseCalls, Cut, close_calls
from tryouts.rating.gauges import USUAL_SCALE
from tryouts.rating.group_fit import Outing
from tryouts.rating.group_model import NO_GROUP
from tryouts.rating.scoring import Cell, Corrections, Scheme, Scoring

ROSTERS = 7
SHAPES = (
    Shape("ratings alone", 200, 13),
    Shape(
        "genders, roles, siblings and locks", 200, 13, genders=True, roles=(48, 19), together=(3, 2, 2) * 6, locks=13
    ),
    Shape("friend requests", 200, 13, genders=True, roles=(13,), locks=13, asking=120),
)
LAYOUTS = {
    "1 + 4 + 8 teams": (Tier(1, 15), Tier(4, 15), Tier(8)),
    "4 + 4 + 5 teams": (Tier(4, 15), Tier(4, 15), Tier(5)),
}
TRYOUTS, PLAYERS, PLACES, EVALUATORS, CRITERIA, ROUNDS = 40, 90, 18, 8, 4, 5
EVERYONE = range(PLAYERS)
WEIGHTS = dict.fromkeys(range(CRITERIA), 1)


def seconds(problem: Problem) -> float:
    start = time.process_time()
    split(problem, seed="1")
    return time.process_time() - start


def time_draws() -> None:
    for shape in SHAPES:
        problems = [roster(shape, seed) for seed in range(ROSTERS)]
        seconds(problems[0])
        plain = median(map(seconds, problems))
        print(f"200 players in 13 teams, {shape.name}: {plain:.2f} s")
        for name, tiers in LAYOUTS.items():
            taken = median(seconds(replace(problem, tiers=tiers)) for problem in problems)
            print(f"  in tiers of {name}: {taken:.2f} s, {taken / plain:.2f} times as long")


class Tryout:
    """Levels, evaluators' leans, an impression that colours a whole card, and each score's own scatter."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.levels = [self.chance.gauss(3, 0.7) for _ in EVERYONE]
        self.leans = [self.chance.gauss(0, 0.4) for _ in range(EVALUATORS)]
        self.waiting = [self.chance.sample(range(EVALUATORS), EVALUATORS) for _ in EVERYONE]
        self.cells: list[Cell] = []
        self.watch([*EVERYONE, *EVERYONE])

    def watch(self, players: list[int]) -> None:
        for player in players:
            evaluator = self.waiting[player].pop()
            seen = self.levels[player] + self.leans[evaluator] + self.chance.gauss(0, 0.3)
            for criterion in WEIGHTS:
                score = min(max(round(self.chance.gauss(seen, 0.5)), 1), 5)
                self.cells.append(Cell(player, criterion, evaluator, (Decimal(score),), Outing(0, NO_GROUP)))

    def rate(self, *, corrected: bool = True) -> tuple[set[int], CloseCalls]:
        """Those above the line, and the close calls."""
        gauges, corrections = dict.fromkeys(WEIGHTS, USUAL_SCALE), Corrections(evaluators=corrected)
        scheme = Scheme(gauges=gauges, weights=WEIGHTS, day_weights={}, drop_extremes=False, corrections=corrections)
        scoring = Scoring(self.cells, scheme)
        ratings = {player: float(scoring.rating_of(player, WEIGHTS).value or 0) for player in EVERYONE}
        above = set(sorted(EVERYONE, key=lambda player: -ratings[player])[:PLACES])
        return above, close_calls(ratings, [Cut(EVERYONE, PLACES)], scoring.errors)

    def wrong(self, above: set[int]) -> int:
        return len(above ^ set(sorted(EVERYONE, key=lambda player: -self.levels[player])[:PLACES]))


def one_tryout(seed: int) -> tuple[float, ...]:
    evenly, aimed = Tryout(seed), Tryout(seed)
    above, calls = aimed.rate()
    [chances] = calls.chances or []
    stated = sum(1 - chance if player in above else chance for player, chance in chances.items())
    evenly.watch(list(EVERYONE))
    for _ in range(ROUNDS):
        aimed.watch(aimed.rate()[1].look_again[: PLAYERS // ROUNDS])
    ends = evenly.rate(corrected=False), evenly.rate(), aimed.rate()
    return stated, aimed.wrong(above), *(aimed.wrong(chosen) for chosen, _calls in ends)


def try_looking_again() -> None:
    labels = [
        "two cards each, as the chances state it",
        "two cards each",
        "a third for everyone, plain averages",
        "a third for everyone, corrected",
        "as many cards by Look again, corrected",
    ]
    print(f"Of {PLAYERS} players, on the wrong side of a line after {PLACES}:")
    for label, counts in zip(labels, zip(*map(one_tryout, range(TRYOUTS)), strict=True), strict=True):
        print(f"  {fmean(counts):4.1f}  {label}")


if __name__ == "__main__":
    time_draws()
    try_looking_again()
