"""What the coordinator should know before publishing, and after."""

from collections import defaultdict
from dataclasses import dataclass

from rosters.common.text import fold
from rosters.models import Player, Roster, Team
from teamgen.draws.brackets.saved import bracket_of
from teamgen.draws.models import Bracket, Revision
from teamgen.draws.sharing.changes import changes_since, placements
from teamgen.draws.sharing.short_names import short_names


@dataclass(frozen=True)
class NamedChange:
    name: str
    before: Team | None
    after: Team | None


def named_changes(roster: Roster, before: list[Revision], after: Revision) -> list[NamedChange]:
    teams: dict[int | None, Team] = {team.position: team for team in roster.teams.all()}
    return [
        NamedChange(change.name, teams.get(change.before), teams.get(change.after))
        for change in changes_since(before, placements(after, with_erased=True), with_erased=True)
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


def bracket_at_stake(published: Revision, current: Revision) -> Bracket | None:
    """The bracket on the links, if publishing the current teams would take it off them."""
    shown = bracket_of(published.draw) if published.draw_id != current.draw_id else None
    return shown if shown and shown.is_shared and shown != bracket_of(current.draw) else None
