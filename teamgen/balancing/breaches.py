"""Which rules and sizes a split breaks."""

from collections import Counter
from dataclasses import dataclass

from teamgen.balancing.layout import Group, fewest_parts, size_limits, team_sizes, together_groups
from teamgen.balancing.problem import Apart, Assignment, Lock, Problem, Rule, Together


@dataclass(frozen=True)
class Breach:
    rule: int
    # The players to mark: those who share a team against a keep-apart code, or else all of the rule's.
    players: Group


def breaches(problem: Problem, assignment: Assignment) -> tuple[Breach, ...]:
    """A keep-together group that fits no team breaks nothing while it is in as few parts as the sizes allow."""
    sizes = team_sizes(problem)
    excused = {
        player
        for group in together_groups(problem)
        if len({assignment[player] for player in group}) <= fewest_parts(len(group), sizes)
        for player in group
    }
    found = (
        Breach(index, _offenders(rule, assignment))
        for index, rule in enumerate(problem.rules)
        if not (isinstance(rule, Together) and excused.issuperset(rule.players))
    )
    return tuple(breach for breach in found if breach.players)


def missized_teams(problem: Problem, assignment: Assignment) -> tuple[int, ...]:
    counts = Counter(assignment)
    limits = size_limits(problem, any_larger=True)
    return tuple(team for team, (fewest, most) in enumerate(limits) if not fewest <= counts[team] <= most)


def players_of(rule: Rule) -> Group:
    return rule.players if isinstance(rule, Together | Apart) else (rule.player,)


def _offenders(rule: Rule, assignment: Assignment) -> Group:
    if isinstance(rule, Together):
        return rule.players if len({assignment[player] for player in rule.players}) > 1 else ()
    if isinstance(rule, Apart):
        counts = Counter(assignment[player] for player in rule.players)
        return tuple(player for player in rule.players if counts[assignment[player]] > 1)
    team = assignment[rule.player]
    broken = team != rule.team if isinstance(rule, Lock) else team in rule.teams
    return (rule.player,) if broken else ()
