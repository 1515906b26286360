import numpy as np
import pytest

from teamgen.balancing.methods.fairest.noise import FRACTION_BITS, Noise


def test_the_cheapest_noisy_choice_follows_the_boltzmann_distribution():
    costs = np.array([0, 1, 2]) << FRACTION_BITS
    choices = (costs - Noise(1).gumbel(40_000, 3)).argmin(axis=1)
    weights = np.exp([0, -1, -2])
    assert np.bincount(choices) / len(choices) == pytest.approx(weights / weights.sum(), abs=0.01)
