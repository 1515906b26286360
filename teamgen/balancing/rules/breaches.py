"""Which rules and sizes a split breaks."""

from collections import Counter
from dataclasses import dataclass

from teamgen.balancing.problem import Apart, Assignment, Lock, Problem, Rule, Together
from teamgen.balancing.rules.layout import Group, fewest_parts, size_limits, together_groups
from teamgen.balancing.sizes import team_sizes


@dataclass(frozen=True)
class Breach:
    rule: int
    # The players to mark: those who share a team against a keep-apart code, or else all of the rule's.
    players: Group


def breaches(problem: Problem, assignment: Assignment) -> tuple[Breach, ...]:
    """A keep-together group that fits no team breaks nothing while it is in as few parts as it plainly must be."""
    largest = team_sizes(problem)[0]
    excused = {
        player
        for group in together_groups(problem)
        if len(group) > largest and len({assignment[player] for player in group}) <= _parts_needed(problem, set(group))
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


def _parts_needed(problem: Problem, group: set[int]) -> int:
    """At least so many, given the group's keep-apart codes, its locks, and the room that others' locks leave."""
    locks = {rule.player: rule.team for rule in problem.rules if isinstance(rule, Lock)}
    taken = Counter(team for player, team in locks.items() if player not in group)
    own = {team for player, team in locks.items() if player in group}
    room = {team: max(most - taken[team], 0) for team, (_, most) in enumerate(size_limits(problem, any_larger=True))}
    left_over = max(len(group) - sum(room.pop(team) for team in own), 0)
    apart = (len(group.intersection(rule.players)) for rule in problem.rules if isinstance(rule, Apart))
    by_locks = len(own) + fewest_parts(left_over, sorted(room.values(), reverse=True))
    return max(fewest_parts(len(group), team_sizes(problem)), by_locks, *apart)


def _offenders(rule: Rule, assignment: Assignment) -> Group:
    if isinstance(rule, Together):
        return rule.players if len({assignment[player] for player in rule.players}) > 1 else ()
    if isinstance(rule, Apart):
        counts = Counter(assignment[player] for player in rule.players)
        return tuple(player for player in rule.players if counts[assignment[player]] > 1)
    team = assignment[rule.player]
    broken = team != rule.team if isinstance(rule, Lock) else team in rule.teams
    return (rule.player,) if broken else ()
