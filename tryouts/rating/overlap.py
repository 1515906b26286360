"""Panels of evaluators who share too few players to be compared."""

from collections import Counter
from dataclasses import dataclass

from tryouts.rating.score_table import Sheet

FEWEST_SHARED = 4


@dataclass
class _Panel:
    evaluators: list[int]
    # For each criterion, one bit for each player who was scored on it.
    seen: dict[int, int]

    def players_shared_with(self, other: "_Panel") -> int:
        players = 0
        for criterion, seen in self.seen.items():
            players |= seen & other.seen.get(criterion, 0)
        return players.bit_count()

    def absorb(self, other: "_Panel") -> None:
        self.evaluators += other.evaluators
        for criterion, seen in other.seen.items():
            self.seen[criterion] = self.seen.get(criterion, 0) | seen


def separate_panels(sheet: Sheet) -> list[list[int]]:
    """Empty when all is well.

    Stations that each score their own criteria need no comparing, and neither does someone who has barely begun.
    """
    panels: list[_Panel] = []
    for panel in _one_for_each_evaluator(sheet):
        while linked := [other for other in panels if panel.players_shared_with(other) >= FEWEST_SHARED]:
            for other in linked:
                panels.remove(other)
                panel.absorb(other)
        panels.append(panel)
    panels = [panel for panel in panels if panel.players_shared_with(panel) >= FEWEST_SHARED]
    panels_scoring = Counter(criterion for panel in panels for criterion in panel.seen)
    return sorted(
        sorted(panel.evaluators) for panel in panels if any(panels_scoring[criterion] > 1 for criterion in panel.seen)
    )


def _one_for_each_evaluator(sheet: Sheet) -> list[_Panel]:
    seen: dict[int, dict[int, int]] = {}
    for place, scores in enumerate(sheet.values()):
        bit = 1 << place
        for criterion, given in scores.items():
            for evaluator in given:
                by_criterion = seen.setdefault(evaluator, {})
                by_criterion[criterion] = by_criterion.get(criterion, 0) | bit
    return [_Panel([evaluator], seen[evaluator]) for evaluator in sorted(seen)]
