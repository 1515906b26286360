"""What the room shows of the players beyond a draw's own input. It is frozen with it, by position."""

from dataclasses import dataclass
from typing import Any

import msgspec

from rosters.details import league_ages
from rosters.models import Roster
from teamgen.draws.inputs.from_roster import RosterInput
from teamgen.draws.inputs.problem import Prepared

VERSION = 1


@dataclass(frozen=True)
class Criterion:
    name: str
    values: tuple[float | None, ...]


@dataclass(frozen=True)
class Facts:
    ages: tuple[int | None, ...]
    criteria: tuple[Criterion, ...]

    @property
    def age_groups(self) -> list[int]:
        """In the order of the plan's limits."""
        return sorted({age for age in self.ages if age is not None})

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, **msgspec.to_builtins(self)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Facts":
        return msgspec.convert(stored, cls)


def facts_of(roster: Roster, given: RosterInput, prepared: Prepared) -> Facts:
    ids, ages = [entrant.key for entrant in prepared.entrants], league_ages(roster, given.players.values())
    criteria = []
    for criterion in given.source.criteria() if given.options.use_skill else ():
        points = map(given.source.criterion_ratings(criterion).values.get, ids)
        criteria.append(Criterion(criterion.name, tuple(None if each is None else float(each) for each in points)))
    return Facts(tuple(map(ages.get, ids)), tuple(criteria))
