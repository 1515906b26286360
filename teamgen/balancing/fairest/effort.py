"""Effort is counted in work and never in seconds, so that one seed gives the same teams on a slow machine."""

from collections.abc import Callable

REPORTS = 50


class Effort:
    """A unit of work takes roughly a nanosecond."""

    def __init__(self, work: int, progress: Callable[[float], None] | None = None) -> None:
        self.left = self._whole = work
        self._progress = progress
        self._reported = 0

    def spend(self, work: int) -> None:
        self.left = max(self.left - work, 0)
        done = REPORTS - REPORTS * self.left // max(self._whole, 1)
        if self._progress and done > self._reported:
            self._reported = done
            self._progress(done / REPORTS)
