"""Exchanges of units between paired teams. Each side's half of an exchange is a bit mask over that team's slots."""

from functools import cache

import numpy as np

from teamgen.balancing.fairest.traits import Array, Lineups, Stacks, Trait, Traits, subset_table

# A step moves only units in a team's first slots. The slots are shuffled at every step.
MOST_SLOTS = 14
UNIT_BITS = 13


class Teams:
    """The teams of all replicas side by side, each with its free units in a random order."""

    def __init__(self, traits: Traits, placements: Array, shuffle: Array) -> None:
        replicas, units = placements.shape
        self.shape = (replicas, traits.team_count)
        count = replicas * traits.team_count
        team_of = placements + np.arange(0, count, traits.team_count)[:, None]
        # No two keys are equal, so every sorting algorithm gives the same order.
        keys = np.sort((team_of << 32 | shuffle << UNIT_BITS | np.arange(units)).ravel())
        teams = keys >> 32
        lengths = np.bincount(teams, minlength=count)
        longest = int(lengths.max())
        self.width = min(longest, MOST_SLOTS)
        self.slots = np.full((longest + longest % 2, count), traits.nobody)
        self.slots[np.arange(len(keys)) - (lengths.cumsum() - lengths)[teams], teams] = keys & (1 << UNIT_BITS) - 1
        self.by_slot = {combine: rows.take(self.slots, axis=1) for combine, rows in traits.of_units.items()}
        self.own = {combine: rows[:, None, :] for combine, rows in traits.of_teams.items()}
        self.whole = self.combined(0)

    def combined(self, first_slot: int) -> Stacks:
        """Each team's locked players together with its units from this slot on."""
        return {
            combine: combine(combine.reduce(rows[:, first_slot:], axis=1).reshape(-1, *self.shape), self.own[combine])
            for combine, rows in self.by_slot.items()
        }

    def lineups(self, trait: Trait) -> Array:
        return trait.within(self.whole)


class Pairs:
    """Paired teams, and tables from which any subset of a team's slots is read in two look-ups.

    `sides` numbers the teams by replica, side and pair. Masks have these axes too, and then one for the exchanges.
    """

    def __init__(self, teams: Teams, sides: Array) -> None:
        self.teams, self.sides = teams, sides
        self._half = (teams.width + 1) // 2
        self._flat = sides.ravel()
        self.slots = teams.slots[: 2 * self._half].take(self._flat, axis=1)
        self._rest = {c: rows.reshape(len(rows), -1).take(sides, axis=1) for c, rows in self._beyond().items()}
        self._tables = {
            combine: self._table(combine, rows[:, : 2 * self._half].take(self._flat, axis=2))
            for combine, rows in teams.by_slot.items()
        }

    def whole(self, trait: Trait) -> Array:
        rows = self.teams.lineups(trait)
        return rows.reshape(len(rows), -1).take(self.sides, axis=1)

    def after(self, masks: Array) -> Lineups:
        """Both teams after each exchange, by replica and then by everything else."""
        low, high = self._places(masks)
        last = (1 << self._half) - 1
        kept = self._places(masks ^ (last << self._half | last)) if np.bitwise_or in self._tables else (low, high)

        @cache
        def lineups(trait: Trait) -> Array:
            table = trait.within(self._tables)
            table, combine = table.reshape(len(table), -1), trait.combine
            given = combine(table.take(low, axis=1), table.take(high, axis=1))
            if combine is np.add:
                rows = given[:, :, ::-1] - given + self.whole(trait)[..., None]
            else:
                rows = table.take(kept[0], axis=1) | table.take(kept[1], axis=1)
                rows |= given[:, :, ::-1]
                rows |= trait.within(self._rest)[..., None]
            return rows.reshape(*rows.shape[:2], -1)

        return lineups

    def after_halves(self, masks: Array) -> tuple[Lineups, Lineups]:
        """Each team without each of these subsets, and its partner with it; by subset and then like `sides`."""

        def giver(trait: Trait) -> Array:
            kept = self._subsets(trait.combine, trait.within(self._tables), ~masks)
            rows: Array = trait.combine(kept, trait.within(self._rest)[:, None])
            return rows

        def taker(trait: Trait) -> Array:
            given = self._subsets(trait.combine, trait.within(self._tables), masks)
            rows: Array = trait.combine(given, self.whole(trait)[:, None, :, ::-1])
            return rows

        return giver, taker

    def subset_sums(self, by_unit: Array, masks: Array) -> Array:
        """One more number of each unit, added up over each of these subsets of each team."""
        sums: Array = self._subsets(np.add, self._table(np.add, by_unit.take(self.slots)[None]), masks)[0]
        return sums

    def moves(self, masks: Array) -> tuple[Array, Array]:
        """The units in one mask for each side, and the teams that they go to."""
        slot, side = np.nonzero(masks.ravel() >> np.arange(len(self.slots))[:, None] & 1)
        return self.slots[slot, side], self.sides[:, ::-1].ravel()[side]

    def _beyond(self) -> Stacks:
        return self.teams.combined(2 * self._half)

    def _table(self, combine: np.ufunc, by_slot: Array) -> Array:
        """Even slots make up the first table and odd slots the second."""
        return subset_table(combine, by_slot.reshape(len(by_slot), 2, self._half, -1).swapaxes(1, 2))

    def _subsets(self, combine: np.ufunc, table: Array, masks: Array) -> Array:
        last = (1 << self._half) - 1
        table = table.reshape(len(table), -1, *self.sides.shape)
        rows: Array = combine(
            table.take((masks & last) * 2, axis=1), table.take((masks >> self._half & last) * 2 + 1, 1)
        )
        return rows

    def _places(self, masks: Array) -> tuple[Array, Array]:
        count = len(self._flat)
        side = np.arange(count).reshape(*self.sides.shape, 1)
        return (masks & (1 << self._half) - 1) * (2 * count) + side, (masks >> self._half) * (2 * count) + (
            side + count
        )
