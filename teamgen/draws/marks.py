"""The small signs beside a player's name, and the sentences behind them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from teamgen.balancing import Apart, Together, players_of
from teamgen.draws.lineups import LineUps

_RULE_ICONS = {Together: "together", Apart: "apart"}


@dataclass(frozen=True)
class Mark:
    icon: str
    text: str
    tone: str = ""


def marks_by_player(teams: LineUps, locks: Mapping[int, int], asking: set[int]) -> dict[int, list[Mark]]:
    summary, problem = teams.summary, teams.setup.problem
    grouped = {
        kind: {player for rule in problem.rules if isinstance(rule, kind) for player in players_of(rule)}
        for kind in _RULE_ICONS
    }
    holders = {
        Mark("warning", _("Breaks a rule"), "bad"): {player for breach in summary.broken for player in breach.players},
        Mark("lock", _("Locked")): {player for player, team in locks.items() if teams.members[player].team == team},
        Mark("lock", _("Locked to another team"), "bad"): {
            player for player, team in locks.items() if teams.members[player].team != team
        },
        Mark("together", _("Keep together")): grouped[Together],
        Mark("apart", _("Keep apart")): grouped[Apart],
        Mark("heart", _("Has a friend they asked for"), "good"): summary.with_a_friend,
        Mark("heart", _("Has no friend they asked for")): asking - summary.with_a_friend,
    }
    marks = defaultdict(list)
    for mark, players in holders.items():
        for player in players:
            marks[player].append(mark)
    return dict(marks)


def rules_of(teams: LineUps, player: int) -> list[Mark]:
    broken = {breach.rule: breach for breach in teams.summary.broken}
    return [
        Mark("warning", teams.wording.breach(broken[index], teams.assignment), "bad")
        if index in broken
        else Mark(_RULE_ICONS.get(type(rule), "lock"), f"{teams.wording.rule(index)}.")
        for index, rule in enumerate(teams.setup.problem.rules)
        if player in players_of(rule)
    ]
