"""A gap that no split can beat, whatever the rules."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction


def smallest_gap(ratings: Sequence[int], sizes: Sequence[int]) -> Fraction:
    return max(_from_whole_totals(sum(ratings), sizes), _from_extremes(sorted(ratings), sizes))


def _from_whole_totals(total: int, sizes: Sequence[int]) -> Fraction:
    """The narrowest window of averages in which teams of these sizes have whole totals that add up to `total`."""
    teams, scale = Counter(sizes), math.lcm(*sizes)
    mean = total * scale // sum(sizes)
    # Rounding each team's fair total up or down stays within this distance, so the best window is near too.
    reach = 2 * scale // min(sizes) + 1
    strides = [scale // size for size in teams]
    edges = sorted({edge for s in strides for edge in range((mean - reach) // s * s, mean + reach + s, s)})

    def fits(low: int, high: int) -> bool:
        limits = [(count, -(-low * size // scale), high * size // scale) for size, count in teams.items()]
        if any(least > most for _, least, most in limits):
            return False
        return sum(count * least for count, least, _ in limits) <= total <= sum(n * most for n, _, most in limits)

    widths = []
    for low in edges[: bisect_left(edges, mean + 1)]:
        place = bisect_left(edges, True, key=lambda high: fits(low, high))
        if place < len(edges):
            widths.append(edges[place] - low)
    return Fraction(min(widths), scale)


def _from_extremes(ratings: Sequence[int], sizes: Sequence[int]) -> Fraction:
    """The strongest player's team is above the rest even with the weakest as teammates, and the other way round."""
    count, total = len(ratings), sum(ratings)
    if len(sizes) == 1:
        return Fraction(0)

    def lead(team_total: int, size: int) -> Fraction:
        return Fraction(team_total, size) - Fraction(total - team_total, count - size)

    above = min(lead(ratings[-1] + sum(ratings[: size - 1]), size) for size in set(sizes))
    below = min(-lead(ratings[0] + sum(ratings[count - size + 1 :]), size) for size in set(sizes))
    return max(above, below)
