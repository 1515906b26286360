"""Every team that a small draw could have, with its figures in every goal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

import numpy as np

from teamgen.balancing.fairest.goals.goal import Goal
from teamgen.balancing.fairest.traits import Array, Stacks, Trait, Traits, subset_table

MOST_UNITS = 40
MOST_TEAMS = 20
MOST_LINEUPS = 250_000
UNITS_A_TABLE = 10


@dataclass(frozen=True)
class Parts:
    """Single teams or partial splits, one in each column."""

    # The free units that are placed, as bits.
    masks: Array
    # The teams that are used up, as counted by `Quotas`.
    taken: Array
    # For each goal, its combined figures.
    figures: Sequence[Array]

    def select(self, columns: Array) -> "Parts":
        return Parts(self.masks[columns], self.taken[columns], [rows.take(columns, axis=1) for rows in self.figures])

    @staticmethod
    def joined(parts: Sequence["Parts"]) -> "Parts":
        figures = [np.hstack(rows) for rows in zip(*(part.figures for part in parts), strict=True)]
        return Parts(np.hstack([part.masks for part in parts]), np.hstack([part.taken for part in parts]), figures)


class Quotas:
    """Counts the teams of each kind and of each size, as fields of one number. A kind's teams are alike to every goal."""

    def __init__(self, traits: Traits, sizes: Sequence[int]) -> None:
        kinds: dict[bytes, list[int]] = {}
        for team, column in enumerate(np.vstack(list(traits.of_teams.values())).T):
            kinds.setdefault(column.tobytes(), []).append(team)
        of_size = Counter(sizes)
        limits = [*map(len, kinds.values()), *of_size.values()]
        starts = [0, *accumulate(limit.bit_length() + 1 for limit in limits)]
        # The teams of each kind, by the number that counts one of them.
        self.kinds = {1 << start: teams for start, teams in zip(starts, kinds.values(), strict=False)}
        self.sizes = {size: 1 << start for size, start in zip(of_size, starts[len(kinds) :], strict=False)}
        self.size_fields = -1 << starts[len(kinds)]
        # With the head room added, a field that is over its limit reaches its top bit.
        self._tops = sum(1 << end - 1 for end in starts[1:])
        self._head_room = self._tops - sum(limit + 1 << start for limit, start in zip(limits, starts, strict=False))

    def allow(self, taken: Array) -> Array:
        """The places of the counts that are within every limit."""
        return np.flatnonzero((taken + self._head_room) & self._tops == 0)


def possible_lineups(traits: Traits) -> Array | None:
    """Every set of free units that fits a team and holds no two that are kept apart. None if there are too many."""
    if traits.nobody > MOST_UNITS or traits.team_count > MOST_TEAMS:
        return None
    layout, locked = traits.layout, traits.size.within(traits.of_teams)[0]
    fewest, most = (np.array(layout.sizes).T - locked).tolist()
    masks, sizes = np.zeros(1, np.int64), np.zeros(1, np.int64)
    for bit, unit in enumerate(traits.free):
        codes = set(layout.codes[unit])
        foes = sum(1 << at for at, other in enumerate(traits.free) if not codes.isdisjoint(layout.codes[other]))
        fit = (sizes <= max(most) - len(layout.units[unit])) & (masks & foes == 0)
        masks = np.concatenate([masks, masks[fit] | 1 << bit])
        sizes = np.concatenate([sizes, sizes[fit] + len(layout.units[unit])])
        if len(masks) * max(len(traits.of_units[np.add]) // 8, 1) > MOST_LINEUPS:
            return None
    return masks[sizes >= min(fewest)]


def every_team(traits: Traits, goals: Sequence[Goal], quotas: Quotas, lineups: Array) -> Parts:
    """Each line-up as each kind of team that it has the size for."""
    units, found = _combined(traits, lineups), []
    for one_of_kind, (team, *_) in quotas.kinds.items():
        sizes = traits.size.within(units)[0] + traits.size.within(traits.of_teams)[0, team]
        for size in sorted(set(traits.layout.sizes[team])):
            fit = np.flatnonzero(sizes == size)
            stacks = {c: c(rows.take(fit, axis=1), traits.of_teams[c][:, team, None]) for c, rows in units.items()}
            figures = [goal.figures(partial(Trait.within, stacks=stacks)) for goal in goals]
            found.append(Parts(lineups[fit], np.full(len(fit), one_of_kind + quotas.sizes[size]), figures))
    return Parts.joined(found)


def _combined(traits: Traits, masks: Array) -> Stacks:
    stacks = {}
    for combine, rows in traits.of_units.items():
        stacks[combine] = np.zeros((len(rows), len(masks)), np.int64)
        for start in range(0, traits.nobody, UNITS_A_TABLE):
            table = subset_table(combine, rows[:, start : start + UNITS_A_TABLE])
            combine(stacks[combine], table.take(masks >> start & (1 << UNITS_A_TABLE) - 1, axis=1), out=stacks[combine])
    return stacks
