"""Counts the draws that end behind the best known in head counts, the very even mark, further measures or levels.

Run as `python -m benchmarks.balancing_misses`. The best known is that of any run on the roster, a longer one included.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.balancing_rosters import SHAPES, Shape, roster
from teamgen.balancing import split
from teamgen.balancing.fairness import Judge

SEEDS = ("1", "2", "3")
LONGER = 5


def misses(shape: Shape, roster_seed: int) -> int:
    problem = roster(shape, roster_seed)
    judge = Judge(problem)
    usual = [judge(split(problem, seed=seed).assignment).before("requests") for seed in SEEDS]
    longer = judge(split(problem, seed="longer", effort=LONGER).assignment).before("requests")
    best = min(longer, *usual)
    return sum(each > best for each in usual)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=101, help="the seed of each shape's first roster")
    parser.add_argument("--rosters", type=int, default=6, help="how many of each shape")
    options = parser.parse_args()
    roster_seeds = range(options.first, options.first + options.rosters)
    runs = len(roster_seeds) * len(SEEDS)
    with ProcessPoolExecutor() as pool:
        for shape in SHAPES:
            behind = sum(pool.map(partial(misses, shape), roster_seeds))
            print(f"{shape.name}, {shape.players} in {shape.teams}: {behind} of {runs} behind", flush=True)


if __name__ == "__main__":
    main()
