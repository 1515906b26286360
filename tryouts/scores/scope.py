"""Whom and what an evaluator is asked to score."""

from dataclasses import dataclass

from tryouts.models import Assignment
from tryouts.scores.bib_ranges import BibRange, bib_ranges
from tryouts.scores.membership import DayGroups

# What `scope_of` reads: prefetch these to ask it about many assignments.
SCOPE_RELATIONS = ("station", "group", "evaluator__own_children")


@dataclass(frozen=True)
class Scope:
    """Of one day."""

    station: frozenset[int]
    named: frozenset[int]
    bibs: tuple[BibRange, ...]
    own_children: frozenset[int]
    # The players of the evaluator's groups, if they have any that day. These then stand in for the named and the bibs.
    in_groups: frozenset[int] | None = None

    def has_criterion(self, criterion_id: int) -> bool:
        return not self.station or criterion_id in self.station

    def has_player(self, player_id: int, bib: str) -> bool:
        if player_id in self.own_children:
            return False
        if self.in_groups is not None:
            return player_id in self.in_groups
        is_everyone = not self.named and not self.bibs
        return is_everyone or player_id in self.named or any(bib in bibs for bibs in self.bibs)


def scope_of(assignment: Assignment, groups: DayGroups) -> Scope:
    return Scope(
        station=frozenset(criterion.pk for criterion in assignment.station.all()),
        named=frozenset(player.pk for player in assignment.group.all()),
        bibs=bib_ranges(assignment.group_bibs),
        own_children=frozenset(child.pk for child in assignment.evaluator.own_children.all()),
        in_groups=groups.players_for(assignment.pk),
    )
