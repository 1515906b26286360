"""Runs Fairest beside the other three methods and a plain CP-SAT model, on rosters that it makes up.

Run as `python -m benchmarks.balancing`. It prints a Markdown table. A cell holds the uneven heads, the gap in points,
the uneven levels and, where players ask for friends, those left without one. Seconds are CPU seconds.
Then it times `teamgen split` as a whole, at 200 and at 2,000 players.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks.balancing_command import whole_command
from benchmarks.balancing_cp_sat import PlainModel
from benchmarks.balancing_rosters import SHAPES, Shape, roster
from teamgen.balancing import Method, split
from teamgen.balancing.fairness import rank
from teamgen.balancing.goal_kinds import gap
from teamgen.balancing.problem import Assignment, Problem

Way = Callable[[Problem], tuple[Assignment | None, bool]]

LONGER = 5
USUAL, LARGE = (
    next(shape for shape in SHAPES if (shape.name, shape.players) == which)
    for which in (("tryout", 200), ("league", 2000))
)


@dataclass(frozen=True)
class Run:
    assignment: Assignment | None
    proven: bool
    seconds: float


def by_method(method: Method, seed: str, problem: Problem, effort: int = 1) -> tuple[Assignment, bool]:
    result = split(problem, seed=seed, method=method, effort=effort)
    return result.assignment, result.proven


def timed(way: Way, problem: Problem) -> Run:
    start = time.process_time()
    return Run(*way(problem), time.process_time() - start)


def cell(shape: Shape, problem: Problem, assignment: Assignment, *, proven: bool, leading: bool) -> str:
    figures = rank(problem, assignment)
    parts = [str(figures.heads), f"{float(figures.gap / shape.scale.unit):.2f}", str(figures.levels)]
    if shape.asking:
        parts.append(str(figures.requests))
    text = " / ".join(parts)
    if shape.criteria:
        widest = max(gap(measure.values, assignment) for measure in problem.goals.measures)
        text += f" ({float(widest / shape.scale.unit):.1f})"
    return (f"**{text}**" if leading else text) + (" ✓" if proven else "")


def row(shape: Shape, problem: Problem, runs: dict[str, Run]) -> list[str]:
    ranks = {name: rank(problem, run.assignment).without_tie_break for name, run in runs.items() if run.assignment}
    cells = [f"{shape.name}, {shape.players} in {shape.teams}"]
    for name, run in runs.items():
        leading = ranks.get(name) == min(ranks.values())
        cells.append(
            cell(shape, problem, run.assignment, proven=run.proven, leading=leading) if name in ranks else "none"
        )
        cells += [f"{run.seconds:.1f}"] if name in ("Fairest", "Longer", "CP-SAT") else []
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the shapes with these names")
    parser.add_argument("--seed", type=int, default=1, help="for the rosters and for the draws")
    parser.add_argument("--solver-seconds", type=float, default=10, help="CP-SAT's time limit, on two workers")
    options = parser.parse_args()
    ways: dict[str, Way] = {
        "Fairest": partial(by_method, Method.FAIREST, str(options.seed)),
        "Longer": partial(by_method, Method.FAIREST, str(options.seed), effort=LONGER),
        "CP-SAT": lambda problem: PlainModel(problem).solve(options.solver_seconds),
        "Tryout": partial(by_method, Method.TRYOUT, str(options.seed)),
        "Snake": partial(by_method, Method.SNAKE, str(options.seed)),
        "Random": partial(by_method, Method.RANDOM, str(options.seed)),
    }
    print(f"| Roster | Fairest | s | Effort {LONGER} | s | CP-SAT | s | Tryout | Snake | Random |")
    print("|---|---|--:|---|--:|---|--:|---|---|---|")
    solver_seconds = {}
    for shape in SHAPES:
        if not options.names or shape.name in options.names:
            problem = roster(shape, options.seed)
            runs = {name: timed(way, problem) for name, way in ways.items()}
            print(f"| {' | '.join(row(shape, problem, runs))} |", flush=True)
            solver_seconds[shape] = runs["CP-SAT"].seconds
    if {USUAL, LARGE} <= solver_seconds.keys():
        print_whole_commands(options.seed, solver_seconds[USUAL])


def print_whole_commands(seed: int, solver_seconds: float) -> None:
    usual, large = (whole_command(roster(shape, seed), shape, seed) for shape in (USUAL, LARGE))
    print(f"\nWhole command at {USUAL.players}: {usual:.2f} s, {solver_seconds / usual:.1f} times quicker than CP-SAT.")
    print(f"Whole command at {LARGE.players}: {large:.2f} s, {large / usual:.1f} times as long.")


if __name__ == "__main__":
    main()
