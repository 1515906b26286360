"""Who is on which team, and how that differs between two revisions. No rating is read here."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from rosters.importing.names import fold
from teamgen.draws.models import DrawPlayer, Revision


@dataclass(frozen=True)
class Placement:
    person: UUID
    name: str
    team: int


@dataclass(frozen=True)
class Change:
    person: UUID
    name: str
    # Teams by position. None is before joining, or after leaving.
    before: int | None
    after: int | None


def placements(revision: Revision) -> list[Placement]:
    """Children who were erased are left out."""
    players = DrawPlayer.objects.filter(draw_id=revision.draw_id).exclude(name="")
    return [
        Placement(person, name, revision.assignment[position])
        for position, person, name in players.values_list("position", "person", "name")
    ]


def changes(before: Sequence[Placement], after: Sequence[Placement]) -> list[Change]:
    """In alphabetical order."""
    old, new = ({each.person: each.team for each in placed} for placed in (before, after))
    names = {each.person: each.name for each in (*before, *after)}
    found = [Change(person, name, old.get(person), new.get(person)) for person, name in names.items()]
    return sorted((each for each in found if each.before != each.after), key=lambda each: (fold(each.name), each.name))


def late_changes(previous: Revision | None, now: Sequence[Placement]) -> list[Change]:
    """Changes worth marking on a shared page. When most players have another team, the teams are simply new."""
    if previous is None:
        return []
    found = changes(placements(previous), now)
    return found if 2 * sum(each.after is not None for each in found) <= len(now) else []
