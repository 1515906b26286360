"""A complete search for small draws. It lists every possible team, then fits teams together a layer at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from teamgen.balancing.fairest.best import Best
from teamgen.balancing.fairest.traits import Array, Stacks, Traits, subset_table

MOST_UNITS = 40
MOST_TEAMS = 20
MOST_LINEUPS = 250_000
# Partial splits kept in a layer at first. A search that has to drop some is not complete, but may still find better.
FIRST_BEAM = 2_000
CHUNK = 1 << 18
UNITS_A_TABLE = 10


@dataclass(frozen=True)
class Parts:
    """Single teams or partial splits, one in each column."""

    # The free units that are placed, as bits.
    masks: Array
    # How many teams of each kind, and of each size, are taken.
    taken: Array
    # For each goal, its combined figures.
    figures: Sequence[Array]

    def select(self, columns: Array) -> "Parts":
        return Parts(self.masks[columns], self.taken[:, columns], [rows[:, columns] for rows in self.figures])


class Exhaustive:
    def __init__(self, best: Best, masks: Array, sizes: Sequence[int]) -> None:
        self._best, self._traits = best, best.traits
        self._kinds = _kinds(best.traits)
        self._sizes = Counter(sizes)
        self._room = np.array([*map(len, self._kinds), *self._sizes.values()])[:, None]
        self._teams = self._every_team(masks)
        self.work = 0

    def settle(self, place: int, most_work: int | None) -> bool:
        """Finds the least score of this goal among the splits that hold the earlier ones. False if it ran out."""
        best, beam = self._best, FIRST_BEAM
        while best.is_open(place):
            placement, complete = self._search(place, beam, most_work)
            improved = placement is not None and best.offer(placement)
            if complete:
                best.floors[place] = best.scores[place]
            elif most_work is not None and self.work > most_work:
                return False
            elif not improved:
                beam *= 16
        return True

    def _every_team(self, masks: Array) -> Parts:
        traits, found = self._traits, []
        units = _combined(traits, masks)
        for kind, (team, *_) in enumerate(self._kinds):
            fewest, most = traits.layout.sizes[team]
            sizes = traits.size.within(units)[0] + traits.size.within(traits.of_teams)[0, team]
            (fit,) = np.nonzero((fewest <= sizes) & (sizes <= most))
            stacks = {c: c(rows.take(fit, axis=1), traits.of_teams[c][:, team, None]) for c, rows in units.items()}
            figures = [goal.figures(lambda trait: trait.within(stacks)) for goal in self._best.goals]  # noqa: B023
            taken = np.zeros((len(self._room), len(fit)), np.int8)
            taken[kind] = 1
            taken[len(self._kinds) :] = sizes[fit] == np.array(list(self._sizes))[:, None]
            found.append(Parts(masks[fit], taken, figures))
        return _joined(found)

    def _search(self, place: int, beam: int, most_work: int | None) -> tuple[Array | None, bool]:
        """The best split that beats the present one in this goal, if any, and whether the search was complete."""
        teams = Parts(self._teams.masks, self._teams.taken, self._teams.figures[: place + 1])
        teams = teams.select(self._promising(teams.figures))
        firsts = _lowest_bit(teams.masks)
        trail = [np.flatnonzero(firsts == 1)[None]]
        parts, complete = teams.select(trail[0][0]), True
        for _ in range(self._traits.team_count - 1):
            grown, links = [], []
            for olds, news in self._fitting(parts, teams, firsts):
                if most_work is not None and self.work > most_work:
                    return None, False
                longer, kept = self._extend(parts, olds, teams, news)
                grown.append(longer)
                links.append(np.stack([news[kept], olds[kept]]))
            if not sum(link.size for link in links):
                return None, complete
            parts = _joined(grown)
            order = self._distinct_best_first(parts)
            complete &= len(order) <= beam
            parts = parts.select(order[:beam])
            trail.append(np.hstack(links)[:, order[:beam]])
        return self._placement(teams, trail), complete

    def _fitting(self, parts: Parts, teams: Parts, firsts: Array) -> Iterator[tuple[Array, Array]]:
        """Each partial split with each team that holds its first unplaced unit and none of its placed ones."""
        wanted = _lowest_bit(~parts.masks & (1 << self._traits.nobody) - 1)
        for first in np.unique(wanted):
            olds, news = np.flatnonzero(wanted == first), np.flatnonzero(firsts == first)
            stride = max(CHUNK // max(len(news), 1), 1)
            for start in range(0, len(olds), stride):
                some = olds[start : start + stride]
                old, new = np.nonzero(parts.masks[some, None] & teams.masks[news] == 0)
                self.work += 100_000 + 3 * len(some) * len(news) + len(old) * (60 + 20 * len(parts.figures))
                yield some[old], news[new]

    def _extend(self, parts: Parts, olds: Array, teams: Parts, news: Array) -> tuple[Parts, Array]:
        taken = parts.taken[:, olds] + teams.taken[:, news]
        (fit,) = np.nonzero((taken <= self._room).all(axis=0))
        olds, news = olds[fit], news[fit]
        figures = [
            goal.across(old[:, olds], new[:, news])
            for goal, old, new in zip(self._best.goals, parts.figures, teams.figures, strict=False)
        ]
        kept = self._promising(figures)
        self.work += 300 * len(kept)
        return Parts(parts.masks[olds] | teams.masks[news], taken[:, fit], figures).select(kept), fit[kept]

    def _promising(self, figures: Sequence[Array]) -> Array:
        """The columns that are no worse than the best split in the earlier goals, and better in the last."""
        kept = np.arange(figures[0].shape[1])
        for place in reversed(range(len(figures))):
            limit = self._best.scores[place] - (place == len(figures) - 1)
            kept = kept[self._best.goals[place].score(figures[place][:, kept]) <= limit]
        return kept

    def _distinct_best_first(self, parts: Parts) -> Array:
        """Partial splits that agree in every figure have the same future, so one of them is enough."""
        rows = np.vstack([parts.masks, parts.taken, *parts.figures])
        rows = rows[(rows != rows[:, :1]).any(axis=1) | (np.arange(len(rows)) == 0)]
        order = np.lexsort(rows)
        distinct = order[np.concatenate([[True], np.diff(rows[:, order]).any(axis=0)])]
        scores = self._best.goals[len(parts.figures) - 1].score(parts.figures[-1][:, distinct])
        return distinct[np.argsort(scores, kind="stable")]

    def _placement(self, teams: Parts, trail: Sequence[Array]) -> Array:
        placement = np.zeros(self._traits.nobody, np.int64)
        unused = [list(kind) for kind in self._kinds]
        column = 0
        for links in reversed(trail):
            team, column = links[0, column], links[-1, column]
            kind = int(teams.taken[:, team].argmax())
            placement[teams.masks[team] >> np.arange(len(placement)) & 1 == 1] = unused[kind].pop()
        return placement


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
        if len(masks) > MOST_LINEUPS:
            return None
    return masks[sizes >= min(fewest)]


def _kinds(traits: Traits) -> list[list[int]]:
    """Teams that no goal can tell apart."""
    kinds: dict[bytes, list[int]] = {}
    for team, column in enumerate(np.vstack(list(traits.of_teams.values())).T):
        kinds.setdefault(column.tobytes(), []).append(team)
    return list(kinds.values())


def _combined(traits: Traits, masks: Array) -> Stacks:
    stacks = {}
    for combine, rows in traits.of_units.items():
        stacks[combine] = np.zeros((len(rows), len(masks)), np.int64)
        for start in range(0, traits.nobody, UNITS_A_TABLE):
            table = subset_table(combine, rows[:, start : start + UNITS_A_TABLE])
            combine(stacks[combine], table.take(masks >> start & (1 << UNITS_A_TABLE) - 1, axis=1), out=stacks[combine])
    return stacks


def _joined(parts: Sequence[Parts]) -> Parts:
    figures = [np.hstack(rows) for rows in zip(*(part.figures for part in parts), strict=True)]
    return Parts(np.hstack([part.masks for part in parts]), np.hstack([part.taken for part in parts]), figures)


def _lowest_bit(masks: Array) -> Array:
    return masks & -masks
