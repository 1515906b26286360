"""Times `teamgen split` from start-up to output, on a file made from a benchmark's roster."""

import csv
import io
import statistics
import subprocess
import sys
import time

from benchmarks.balancing_rosters import Shape
from teamgen.balancing import Apart, Lock, Problem, Together

RUNS = 5


def whole_command(problem: Problem, shape: Shape, seed: int) -> float:
    """The median of a few runs, in seconds by the clock."""
    command = [sys.executable, "-m", "teamgen", "split", "-", "--teams", str(shape.teams), "--seed", str(seed)]
    text, seconds = _as_csv(problem, shape), []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run([*command, "--format", "json"], input=text, encoding="utf-8", capture_output=True, check=True)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def _as_csv(problem: Problem, shape: Shape) -> str:
    rows = [
        {
            "name": f"Player {position:04}",
            "rating": str(player.rating / shape.scale.unit),
            "gender": ("", "F", "M")[player.gender],
            "role": "" if player.role is None else ("Defender", "Keeper")[player.role],
            "together": "",
            "apart": "",
            "lock": "",
        }
        for position, player in enumerate(problem.players)
    ]
    for index, rule in enumerate(problem.rules):
        if isinstance(rule, Lock):
            rows[rule.player]["lock"] = str(rule.team + 1)
        elif isinstance(rule, Together | Apart):
            column = "together" if isinstance(rule, Together) else "apart"
            for player in rule.players:
                rows[player][column] = f"{rows[player][column]};code {index}".lstrip(";")
    output = io.StringIO()
    writer = csv.DictWriter(output, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return output.getvalue()
