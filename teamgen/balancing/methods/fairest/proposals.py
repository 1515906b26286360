"""Picks the few exchanges worth pricing out of the many thousands that two teams could make."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from teamgen.balancing.methods.fairest.exchanges import Pairs
from teamgen.balancing.methods.fairest.goals.goal import ONE, Goal
from teamgen.balancing.methods.fairest.noise import FRACTION_BITS, Noise
from teamgen.balancing.methods.fairest.traits import Array, Traits
from teamgen.balancing.rules.layout import Group

# For each pair of teams: the plain swaps and the matched exchanges that are priced, and the subsets to match from.
SWAPS = 64
MATCHES = 32
SUBSETS = 256
SIGNATURES = 16
# The last so many signatures leave out the most groups.
LOOSE = 8

# A subset's sort key holds, from the top: its signature, a value, its side and its number.
NUMBER_BITS = 10
VALUE_SHIFT = NUMBER_BITS + 1
SIGNATURE_SHIFT = 44
MIDDLE = 1 << SIGNATURE_SHIFT - 1
# Ratings are matched to this fraction of a step, and random digits break the ties.
FINENESS = 16


class Proposer:
    def __init__(self, traits: Traits, groups: Sequence[Group], noise: Noise) -> None:
        self._traits, self._noise = traits, noise
        self._ratings = traits.total.within(traits.of_units)[0] * FINENESS << VALUE_SHIFT
        self._signatures = _signatures(traits, groups, noise)

    def propose(self, pairs: Pairs, focus: Goal, heat: int) -> Array:
        """Masks by replica, side, pair and exchange. The first exchange moves nobody."""
        swaps = _swaps(pairs.teams.width)
        swaps = np.broadcast_to(swaps[:, None], (*pairs.sides.shape, swaps.shape[1]))
        if pairs.teams.width <= 3 and focus.ties is None and self._traits.nobody == self._traits.player_count:
            return swaps
        subsets = _subsets(pairs.teams.width)
        signature = self._signatures[
            self._noise.below(SIGNATURES) if focus.keeps_counts else -1 - self._noise.below(LOOSE)
        ]
        if focus.judges_halves:
            keys = pairs.subset_sums(signature, subsets) + self._harm(pairs, subsets, focus, heat)
        else:
            keys = pairs.subset_sums(signature + self._ratings, subsets) + self._evening(pairs, len(subsets))
        return np.concatenate([swaps, subsets.take(_closest(keys))], axis=3)

    def _evening(self, pairs: Pairs, count: int) -> Array:
        """Shifts the second side's ratings, so that subsets with equal keys would even out the two averages."""
        totals, sizes = pairs.whole(self._traits.total)[0], pairs.whole(self._traits.size)[0]
        surplus = (totals[:, 0] * sizes[:, 1] - totals[:, 1] * sizes[:, 0]) * FINENESS // sizes.sum(axis=1)
        values = self._noise.gumbel(count, *pairs.sides.shape) >> 7
        values[:, :, 1] += surplus
        return values << VALUE_SHIFT

    def _harm(self, pairs: Pairs, subsets: Array, focus: Goal, heat: int) -> Array:
        """What each subset would cost if it moved alone. With one side negated, the two cheapest end up closest."""
        giver, taker = pairs.after_halves(subsets)
        harm: Array = focus.figures(giver)[0] + focus.figures(taker)[0]
        harm = ((harm - harm[0] + 64) * ONE << FRACTION_BITS) - self._noise.gumbel(*harm.shape) * heat
        harm[:, :, 0] *= -1
        return harm << VALUE_SHIFT


def _closest(keys: Array) -> Array:
    """The numbers of the subsets, one from each side, whose keys are nearest to each other."""
    count, replicas, _, pairs = keys.shape
    keys += (np.arange(count)[:, None] + np.array([MIDDLE, MIDDLE + (1 << NUMBER_BITS)]))[:, None, :, None]
    merged = np.ascontiguousarray(keys.transpose(1, 3, 2, 0)).reshape(replicas * pairs, 2 * count)
    merged.sort()
    before, after = merged[:, :-1], merged[:, 1:]
    same_side = (~(before ^ after) & 1 << NUMBER_BITS) << 61 - NUMBER_BITS
    distances = (after - before) >> VALUE_SHIFT << VALUE_SHIFT | same_side | np.arange(2 * count - 1)
    distances.sort()
    places = (distances[:, : min(MATCHES, count)] & (1 << VALUE_SHIFT) - 1) + np.arange(0, merged.size, 2 * count)[
        :, None
    ]
    one, other = merged.take(places) & (1 << VALUE_SHIFT) - 1, merged.take(places + 1) & (1 << VALUE_SHIFT) - 1
    numbers = np.stack([np.minimum(one, other), np.maximum(one, other)]) & (1 << NUMBER_BITS) - 1
    return numbers.reshape(2, replicas, pairs, -1).swapaxes(0, 1)


def _signatures(traits: Traits, groups: Sequence[Group], noise: Noise) -> Array:
    """Checksums of each unit's size and head counts. Each leaves out some groups, whose counts may then change."""
    marks = noise.bits(10, len(groups) + 1, SIGNATURES) + 1
    marks[1:] *= noise.bits(4, len(groups), SIGNATURES) >= np.arange(SIGNATURES) ** 2 // SIGNATURES
    signatures = np.zeros((traits.nobody + 1, SIGNATURES), np.int64)
    for group, mark in zip([range(traits.player_count), *groups], marks, strict=True):
        np.add.at(signatures, np.minimum(traits.column_of[list(group)], traits.nobody), mark)
    signatures[traits.nobody] = 0
    return np.ascontiguousarray(signatures.T % 4093 << SIGNATURE_SHIFT)


@cache
def _swaps(width: int) -> Array:
    """One unit or nobody for one unit or nobody, as far as there is room, with every slot used about as often."""
    singles = [0, *(1 << slot for slot in range(width))]
    swaps = [
        (one, singles[(place + turn) % len(singles)]) for turn in range(width + 1) for place, one in enumerate(singles)
    ]
    return np.array(swaps[:SWAPS]).T


@cache
def _subsets(width: int) -> Array:
    """The smallest subsets of the slots."""
    masks = np.arange(1 << width)
    return masks[np.argsort(np.bitwise_count(masks), kind="stable")[:SUBSETS]]
