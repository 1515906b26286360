"""A complete search for small draws. It fits candidate teams together, a team at a time, one goal after another."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from teamgen.balancing.fairest.best import Best
from teamgen.balancing.fairest.candidates import Candidates, Parts
from teamgen.balancing.fairest.effort import Effort, OutOfWorkError
from teamgen.balancing.fairest.traits import Array, Traits

MOST_UNITS = 40
MOST_TEAMS = 20
# Partial splits kept in a layer at first. A search that has to drop some is not complete, but may still find better.
FIRST_BEAM = 4_000
CHUNK = 1 << 18
# With more kinds of team than this, it pays to see first what could be reached if any team could be of any kind.
FEW_KINDS = 4

# For each layer: the team that each partial split added, and the partial split that it grew from.
Trail = list[Array]


def is_small(traits: Traits) -> bool:
    """Whether a complete search has a chance."""
    return traits.nobody <= MOST_UNITS and traits.team_count <= MOST_TEAMS


def settle_goals(best: Best, sizes: Sequence[int], effort: Effort, *, tie_break_work: int) -> None:
    """Raises each goal's floor to its best score, as far as the effort goes."""
    with suppress(OutOfWorkError):
        candidates = Candidates(best.traits, sizes, effort)
        for place, goal in enumerate(best.goals):
            if best.is_open(place):
                work = min(tie_break_work, effort.left) if goal.breaks_ties else effort.left * 2 // 3
                with suppress(OutOfWorkError), effort.portion(work) as portion:
                    Exhaustive(best, place, candidates, portion).settle()


class Exhaustive:
    """Finds the least score of one goal among the splits that hold the earlier ones."""

    def __init__(self, best: Best, place: int, candidates: Candidates, effort: Effort) -> None:
        self._best, self._place, self._effort = best, place, effort
        self._traits, self._quotas, self._goals = best.traits, candidates.quotas, best.goals[: place + 1]
        gaps = (goal.largest_gap(score) for goal, score in zip(self._goals, best.scores, strict=False))
        self._teams = candidates.teams(self._goals, min((gap for gap in gaps if gap is not None), default=None), effort)

    def settle(self) -> None:
        if len(self._quotas.kinds) > FEW_KINDS:
            self._raise_floor()
        best, beam = self._best, FIRST_BEAM
        while best.is_open(self._place):
            teams = self._useful_teams()
            trail, _, complete = self._search(teams, beam)
            if not (trail and best.offer(self._placement(teams, trail))):
                beam *= 16
            if complete:
                best.floors[self._place] = best.scores[self._place]

    def _raise_floor(self) -> None:
        teams = self._useful_teams()
        teams = replace(teams, taken=teams.taken & self._quotas.size_fields)
        _, score, _ = self._search(teams.select(self._distinct_best_first(teams)), beam=None)
        self._best.floors[self._place] = max(self._best.floors[self._place], score)

    def _useful_teams(self) -> Parts:
        return self._teams.select(self._promising(self._teams.figures))

    def _search(self, teams: Parts, beam: int | None) -> tuple[Trail, int, bool]:
        """The way to the best split that beats the present one, if any; the best score; whether nothing was dropped."""
        place = self._place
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
        return trail, int(self._goals[place].score(parts.figures[place])[0]), complete

    def _fitting(self, parts: Parts, teams: Parts, firsts: Array) -> Iterator[tuple[Array, Array]]:
        """Each partial split with each team that holds its first unplaced unit and none of its placed ones."""
        wanted = _lowest_bit(~parts.masks & (1 << self._traits.nobody) - 1)
        for first in np.unique(wanted):
            olds, news = np.flatnonzero(wanted == first), np.flatnonzero(firsts == first)
            stride = max(CHUNK // max(len(news), 1), 1)
            for start in range(0, len(olds), stride):
                some = olds[start : start + stride]
                old, new = np.nonzero(parts.masks[some, None] & teams.masks[news] == 0)
                self._effort.require(100_000 + 3 * len(some) * len(news) + 30 * len(old))
                yield some[old], news[new]

    def _extend(self, parts: Parts, olds: Array, teams: Parts, news: Array) -> tuple[Parts, Array]:
        taken = parts.taken[olds] + teams.taken[news]
        fit = self._quotas.allow(taken)
        olds, news = olds[fit], news[fit]
        figures = [
            goal.across(old.take(olds, axis=1), new.take(news, axis=1))
            for goal, old, new in zip(self._goals, parts.figures, teams.figures, strict=True)
        ]
        kept = self._promising(figures)
        self._effort.require(sum(map(len, figures)) * (15 * len(fit) + 60 * len(kept)))
        longer = Parts(parts.masks[olds] | teams.masks[news], taken[fit], figures)
        return longer.select(kept), np.stack([news[kept], olds[kept]])

    def _promising(self, figures: Sequence[Array]) -> Array:
        """The columns that are no worse than the best split in the earlier goals, and better in the last."""
        kept = np.arange(figures[0].shape[1])
        for place in reversed(range(len(figures))):
            limit = self._best.scores[place] - (place == self._place)
            kept = kept[self._goals[place].score(figures[place].take(kept, axis=1)) <= limit]
        return kept

    def _distinct_best_first(self, parts: Parts) -> Array:
        """Partial splits that agree in every figure have the same future, so one of them is enough."""
        figures = np.vstack(parts.figures)
        rows = np.vstack([figures[(figures != figures[:, :1]).any(axis=1)], parts.taken, parts.masks])
        order = np.lexsort(rows)
        distinct = order[np.diff(rows.take(order, axis=1), prepend=-1).any(axis=0)]
        scores = self._goals[-1].score(parts.figures[-1].take(distinct, axis=1))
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


def _lowest_bit(masks: Array) -> Array:
    return masks & -masks
