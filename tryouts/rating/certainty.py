"""How far ratings are likely to be from what many more cards would show."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np

from tryouts.rating.leniency import Leniency
from tryouts.rating.score_table import POINTS_A_STEP, Sheet

# In rating points. A smaller typical change is not worth the explaining.
WORTH_CORRECTING = 2


@dataclass(frozen=True)
class Certainty:
    """Standard errors of one player's rating against the others', in rating points."""

    plain: float
    corrected: float
    correction_helps: bool


def measure_certainty(sheet: Sheet, weights: Mapping[int, int], leniency: Leniency) -> Certainty | None:
    """None where too few players were scored twice to tell."""
    if leniency.scatter is None:
        return None
    place = {evaluator: index for index, evaluator in enumerate(leniency.leans)}
    says, squared_shares = [], 0.0
    for scores in sheet.values():
        say = [0.0] * len(place)
        total_weight = sum(weights[criterion] for criterion in scores)
        for criterion, given in scores.items():
            share = weights[criterion] / total_weight / len(given)
            squared_shares += share * share * len(given)
            for evaluator in given:
                say[place[evaluator]] += share
        says.append(say)

    # A lean that reaches every player alike moves no one against the others.
    uneven = np.array(says) - np.mean(says, axis=0)
    from_scatter = leniency.scatter * squared_shares / len(says)
    from_doubt = max(0.0, float(((uneven @ leniency.doubt) * uneven).sum()) / len(says))
    from_leans = float(((uneven @ np.array(list(leniency.leans.values())) / 100) ** 2).mean())
    return Certainty(
        plain=POINTS_A_STEP * sqrt(from_scatter + from_doubt + from_leans),
        corrected=POINTS_A_STEP * sqrt(from_scatter + from_doubt),
        correction_helps=leniency.beyond_chance and POINTS_A_STEP * sqrt(from_leans) >= WORTH_CORRECTING,
    )


def hidden_gap(noise: float, *, players: int, teams: int) -> float:
    """The gap in true ability to expect among teams whose ratings average exactly the same."""
    # Blom's approximation of the expected range of so many normal values.
    expected_range = 2 * NormalDist().inv_cdf((teams - 0.375) / (teams + 0.25))
    return expected_range * noise / sqrt(players / teams)
