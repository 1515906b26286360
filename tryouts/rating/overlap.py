"""Groups of evaluators who share too few players to be compared."""

from collections import Counter
from dataclasses import dataclass

from tryouts.rating.score_table import Sheet

FEWEST_SHARED = 4


@dataclass
class _Group:
    evaluators: list[int]
    # For each criterion, one bit for each player who was scored on it.
    seen: dict[int, int]

    def players_shared_with(self, other: "_Group") -> int:
        players = 0
        for criterion, seen in self.seen.items():
            players |= seen & other.seen.get(criterion, 0)
        return players.bit_count()

    def absorb(self, other: "_Group") -> None:
        self.evaluators += other.evaluators
        for criterion, seen in other.seen.items():
            self.seen[criterion] = self.seen.get(criterion, 0) | seen


def separate_groups(sheet: Sheet) -> list[list[int]]:
    """Empty when all is well.

    Stations that each score their own criteria need no comparing, and neither does someone who has barely begun.
    """
    groups: list[_Group] = []
    for group in _one_for_each_evaluator(sheet):
        while linked := [other for other in groups if group.players_shared_with(other) >= FEWEST_SHARED]:
            for other in linked:
                groups.remove(other)
                group.absorb(other)
        groups.append(group)
    groups = [group for group in groups if group.players_shared_with(group) >= FEWEST_SHARED]
    groups_scoring = Counter(criterion for group in groups for criterion in group.seen)
    return sorted(
        sorted(group.evaluators) for group in groups if any(groups_scoring[criterion] > 1 for criterion in group.seen)
    )


def _one_for_each_evaluator(sheet: Sheet) -> list[_Group]:
    seen: dict[int, dict[int, int]] = {}
    for place, scores in enumerate(sheet.values()):
        bit = 1 << place
        for criterion, given in scores.items():
            for evaluator in given:
                by_criterion = seen.setdefault(evaluator, {})
                by_criterion[criterion] = by_criterion.get(criterion, 0) | bit
    return [_Group([evaluator], seen[evaluator]) for evaluator in sorted(seen)]
