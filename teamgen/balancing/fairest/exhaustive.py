"""A complete search for small draws. It fits candidate teams together, a team at a time, one goal after another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from teamgen.balancing.fairest.best import Best
from teamgen.balancing.fairest.candidates import Parts, Quotas, every_team
from teamgen.balancing.fairest.traits import Array

# Partial splits kept in a layer at first. A search that has to drop some is not complete, but may still find better.
FIRST_BEAM = 4_000
CHUNK = 1 << 18
# With more kinds of team than this, it pays to see first what could be reached if any team could be of any kind.
FEW_KINDS = 4

# For each layer: the team that each partial split added, and the partial split that it grew from.
Trail = list[Array]


class OutOfWorkError(Exception):
    pass


class Exhaustive:
    def __init__(self, best: Best, lineups: Array, sizes: Sequence[int]) -> None:
        self._best, self._traits = best, best.traits
        self._quotas = Quotas(best.traits, sizes)
        self._teams = every_team(best.traits, best.goals, self._quotas, lineups)
        self.work = self._most_work = 0

    def settle(self, place: int, most_work: int) -> bool:
        """Finds the least score of this goal among the splits that hold the earlier ones. False if it ran out."""
        self._most_work = most_work
        try:
            if len(self._quotas.kinds) > FEW_KINDS:
                self._raise_floor(place)
            self._reach_floor(place)
        except OutOfWorkError:
            return False
        return True

    def _raise_floor(self, place: int) -> None:
        best = self._best
        if best.is_open(place):
            teams = self._useful_teams(place)
            teams = replace(teams, taken=teams.taken & self._quotas.size_fields)
            _, score, _ = self._search(teams.select(self._distinct_best_first(teams)), beam=None)
            best.floors[place] = max(best.floors[place], score)

    def _reach_floor(self, place: int) -> None:
        best, beam = self._best, FIRST_BEAM
        while best.is_open(place):
            teams = self._useful_teams(place)
            trail, _, complete = self._search(teams, beam)
            if not (trail and best.offer(self._placement(teams, trail))):
                beam *= 16
            if complete:
                best.floors[place] = best.scores[place]

    def _useful_teams(self, place: int) -> Parts:
        teams = replace(self._teams, figures=self._teams.figures[: place + 1])
        return teams.select(self._promising(teams.figures))

    def _search(self, teams: Parts, beam: int | None) -> tuple[Trail, int, bool]:
        """The way to the best split that beats the present one, if any; the best score; whether nothing was dropped."""
        place = len(teams.figures) - 1
        firsts = _lowest_bit(teams.masks)
        trail = [np.flatnonzero(firsts == 1)[None]]
        parts, complete = teams.select(trail[0][0]), True
        for _ in range(self._traits.team_count - 1):
            grown = [self._extend(parts, olds, teams, news) for olds, news in self._fitting(parts, teams, firsts)]
            if not any(links.size for _, links in grown):
                return [], self._best.scores[place], complete
            parts = Parts.joined([longer for longer, _ in grown])
            order = self._distinct_best_first(parts)
            complete &= beam is None or len(order) <= beam
            parts = parts.select(order[:beam])
            trail.append(np.hstack([links for _, links in grown])[:, order[:beam]])
        return trail, int(self._best.goals[place].score(parts.figures[place])[0]), complete

    def _fitting(self, parts: Parts, teams: Parts, firsts: Array) -> Iterator[tuple[Array, Array]]:
        """Each partial split with each team that holds its first unplaced unit and none of its placed ones."""
        wanted = _lowest_bit(~parts.masks & (1 << self._traits.nobody) - 1)
        for first in np.unique(wanted):
            olds, news = np.flatnonzero(wanted == first), np.flatnonzero(firsts == first)
            stride = max(CHUNK // max(len(news), 1), 1)
            for start in range(0, len(olds), stride):
                some = olds[start : start + stride]
                old, new = np.nonzero(parts.masks[some, None] & teams.masks[news] == 0)
                self._spend(100_000 + 3 * len(some) * len(news) + 30 * len(old))
                yield some[old], news[new]

    def _extend(self, parts: Parts, olds: Array, teams: Parts, news: Array) -> tuple[Parts, Array]:
        taken = parts.taken[olds] + teams.taken[news]
        fit = self._quotas.allow(taken)
        olds, news = olds[fit], news[fit]
        figures = [
            goal.across(old.take(olds, axis=1), new.take(news, axis=1))
            for goal, old, new in zip(self._best.goals, parts.figures, teams.figures, strict=False)
        ]
        kept = self._promising(figures)
        self._spend(sum(map(len, figures)) * (15 * len(fit) + 60 * len(kept)))
        longer = Parts(parts.masks[olds] | teams.masks[news], taken[fit], figures)
        return longer.select(kept), np.stack([news[kept], olds[kept]])

    def _promising(self, figures: Sequence[Array]) -> Array:
        """The columns that are no worse than the best split in the earlier goals, and better in the last."""
        kept = np.arange(figures[0].shape[1])
        for place in reversed(range(len(figures))):
            limit = self._best.scores[place] - (place == len(figures) - 1)
            kept = kept[self._best.goals[place].score(figures[place].take(kept, axis=1)) <= limit]
        return kept

    def _distinct_best_first(self, parts: Parts) -> Array:
        """Partial splits that agree in every figure have the same future, so one of them is enough."""
        figures = np.vstack(parts.figures)
        rows = np.vstack([figures[(figures != figures[:, :1]).any(axis=1)], parts.taken, parts.masks])
        order = np.lexsort(rows)
        distinct = order[np.diff(rows.take(order, axis=1), prepend=-1).any(axis=0)]
        scores = self._best.goals[len(parts.figures) - 1].score(parts.figures[-1].take(distinct, axis=1))
        return distinct[np.argsort(scores, kind="stable")]

    def _placement(self, teams: Parts, trail: Trail) -> Array:
        placement = np.zeros(self._traits.nobody, np.int64)
        unused = {one: list(kind) for one, kind in self._quotas.kinds.items()}
        column = 0
        for links in reversed(trail):
            team, column = links[0, column], links[-1, column]
            kind = int(teams.taken[team]) & ~self._quotas.size_fields
            placement[teams.masks[team] >> np.arange(len(placement)) & 1 == 1] = unused[kind].pop()
        return placement

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > self._most_work:
            raise OutOfWorkError


def _lowest_bit(masks: Array) -> Array:
    return masks & -masks
