"""Goals that depend on how many of a group each team has."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from teamgen.balancing.methods.fairest.goals.goal import Goal
from teamgen.balancing.methods.fairest.traits import Array, Lineups, Traits
from teamgen.balancing.rules.layout import Group

# The entries of one look-up table, and of all of a goal's tables together.
LARGEST_TABLE = 1 << 15
ALL_TABLES = 1 << 19


@dataclass(frozen=True)
class Count:
    members: Group
    # The cost of each of these counts to this team.
    cost: Callable[[Array, int], Array]
    floor: int


def within_limits(traits: Traits, members: Group, limits: Sequence[tuple[int, int]]) -> Count:
    """Costs the heads by which a team falls outside its limits."""

    def cost(counts: Array, team: int) -> Array:
        low, high = limits[team]
        return np.maximum(np.maximum(low - counts, counts - high), 0)

    lows, highs = zip(*limits, strict=True)
    pieces = traits.pieces(members)
    too_many = np.maximum(pieces - max(highs), 0).sum()
    too_few = max(sum(lows) - np.minimum(pieces, max(lows)).sum(), 0)
    return Count(members, cost, int(too_many + too_few))


def never_alone(members: Group) -> Count:
    return Count(members, lambda counts, _: (counts == 1).astype(np.int64), int(len(members) == 1))


def few_pairs(traits: Traits, members: Group) -> Count:
    """Costs each pair of members who share a team."""
    each, more = divmod(len(members), traits.team_count)
    if_spread = traits.team_count * math.comb(each, 2) + more * each
    tied = int(_pairs(traits.pieces(members)).sum())
    return Count(members, lambda counts, _: _pairs(counts), max(if_spread, tied))


class Counts(Goal):
    """Several groups' counts are the digits of one number, so that one look-up prices them all."""

    keeps_counts = False

    def __init__(self, traits: Traits, counts: Sequence[Count]) -> None:
        self.floor = sum(count.floor for count in counts)
        # Teams of the same size have the same costs, so they share a table.
        sizes = traits.layout.sizes
        models = sorted({sizes.index(size) for size in sizes})
        kinds = np.array([models.index(sizes.index(size)) for size in sizes])
        by_player, by_team, tables, used = [], [], [], 0
        for digits in _numbers(traits, counts):
            row, table = np.zeros(traits.player_count, np.int64), np.zeros((len(models), 1), np.int64)
            for count, base in digits:
                row[list(count.members)] += table.shape[1]
                costs = np.array([count.cost(np.arange(base), team) for team in models])
                table = (costs[:, :, None] + table[:, None, :]).reshape(len(models), -1)
            by_player.append(row)
            by_team.append(used + kinds * table.shape[1])
            tables.append(table.ravel())
            used += table.size
        self._table = np.concatenate(tables)
        self._index = traits.sum(np.array(by_player), np.array(by_team))

    def figures(self, lineups: Lineups) -> Array:
        costs = self._table.take(lineups(self._index))
        return costs if len(costs) == 1 else costs.sum(axis=0, keepdims=True)


class HeadCounts(Counts):
    claim = 50


class Sizes(Counts):
    rigid = True

    def __init__(self, traits: Traits) -> None:
        super().__init__(traits, [within_limits(traits, tuple(range(traits.player_count)), traits.layout.sizes)])


def _numbers(traits: Traits, counts: Sequence[Count]) -> Iterator[list[tuple[Count, int]]]:
    """Packs the counts into numbers, each count with the base of its digit."""
    largest = min(LARGEST_TABLE, ALL_TABLES * 4 // len(counts))
    digits: list[tuple[Count, int]] = []
    entries = 1
    for count in counts:
        # An exchange is priced before its sizes are checked, so a line-up may hold two whole teams.
        base = min(len(count.members), 2 * traits.largest_team) + 1
        if digits and entries * base > largest:
            yield digits
            digits, entries = [], 1
        digits.append((count, base))
        entries *= base
    yield digits


def _pairs(counts: Array) -> Array:
    return counts * (counts - 1) // 2
