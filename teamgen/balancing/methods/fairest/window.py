"""Where the teams' averages can lie in a split with at most some gap."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from teamgen.balancing.methods.fairest.traits import Array, Traits, fills_a_team

# The ends of a window are rounded outwards to this fraction of a rating step.
FINENESS = 1024


class Window:
    """A team's slack is how far its total is from each end. The teams of any split add up to the same slack."""

    def __init__(self, traits: Traits, gap: Fraction | None) -> None:
        totals, players = traits.total.within(traits.of_units)[0].tolist(), traits.player_count
        self._total = sum(totals) + int(traits.total.within(traits.of_teams).sum())
        gap = Fraction(self._total) if gap is None else min(gap, Fraction(self._total))
        layout, overall = traits.layout, Fraction(self._total, players)
        # A team is part of the overall average, so it cannot be a whole gap away from it.
        reach = gap * (players - min(fewest for fewest, _ in layout.sizes)) / players
        # The teams that one unit fills are known in advance, by that unit's bit.
        known = {bit: len(layout.units[unit]) for bit, unit in enumerate(traits.free) if fills_a_team(layout, unit)}
        averages = [Fraction(totals[bit], size) for bit, size in known.items()]
        self._low = math.floor(max([overall - reach, *(average - gap for average in averages)]) * FINENESS)
        self._high = math.ceil(min([overall + reach, *(average + gap for average in averages)]) * FINENESS)
        self.known_teams = {1 << bit: size for bit, size in known.items()}
        self._slack = self.slack(players, self._total)
        self._spare = self._slack - self.slack(sum(known.values()), sum(totals[bit] for bit in known))

    def totals(self, size: int) -> tuple[int, int]:
        """The least and the most that a team of this size can have, unless it is a known one."""
        above_low, below_high = self._spare.tolist()
        least = max(self._low * size, self._high * size - below_high, 0)
        most = min(self._high * size, self._low * size + above_low)
        return -(-least // FINENESS), min(most // FINENESS, self._total)

    def slack(self, size: int, totals: Array | int) -> Array:
        return np.array([totals * FINENESS - self._low * size, self._high * size - totals * FINENESS])

    def allows(self, slack: Array) -> NDArray[np.bool_]:
        """For each column of slack, whether the other teams can still be in the window."""
        return np.asarray((slack <= self._slack[:, None]).all(axis=0))
