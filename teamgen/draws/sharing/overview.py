"""What the coordinator should know before publishing, and after."""

from collections import defaultdict
from dataclasses import dataclass

from rosters.importing.names import fold
from rosters.models import Player, Roster, Team
from teamgen.draws.models import Revision
from teamgen.draws.sharing.changes import changes, placements
from teamgen.draws.sharing.short_names import short_names


@dataclass(frozen=True)
class NamedChange:
    name: str
    before: Team | None
    after: Team | None


def named_changes(roster: Roster, before: Revision, after: Revision) -> list[NamedChange]:
    teams: dict[int | None, Team] = {team.position: team for team in roster.teams.all()}
    return [
        NamedChange(change.name, teams.get(change.before), teams.get(change.after))
        for change in changes(placements(before), placements(after))
    ]


def namesakes(revision: Revision) -> list[str]:
    """Names that stand on two teams, which no family page can tell apart."""
    placed = placements(revision)
    shown = short_names(each.name for each in placed)
    teams: defaultdict[str, set[int]] = defaultdict(set)
    for each in placed:
        teams[fold(shown[each.name])].add(each.team)
    return sorted({each.name for each in placed if len(teams[fold(shown[each.name])]) > 1}, key=fold)


def lags_the_list(revision: Revision) -> bool:
    """Whether someone has joined, left or been renamed since the draw, which keeps its own copy of the players."""
    draw = revision.draw
    drawn = draw.players.exclude(name="").values_list("player", "name")
    return set(drawn) != set(Player.objects.filter(roster=draw.roster_id).in_the_draw().values_list("pk", "name"))
