"""Seeded problems, and a judge of their rules that shares no code with the engine."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

from teamgen.balancing import Apart, KeepOff, Lock, Problem, Together
from teamgen.balancing.problem import Player


def rated(ratings, teams, *rules, **more):
    return Problem(tuple(Player(rating) for rating in ratings), teams, rules=rules, **more)


def small_problem(seed, most_players=8, most_rules=5):
    """Any mix of rules, which often cannot all hold."""
    rng = random.Random(seed)
    count = rng.randint(3, most_players)
    size = rng.randint(2, count - 1) if rng.random() < 0.25 else None
    teams = -(-count // size) if size else rng.randint(2, min(count, 4))
    top = rng.choice([3, 10, 100])
    players = tuple(
        Player(
            rating=rng.randint(-2, top),
            gender=rng.randint(0, 2),
            role=rng.choice([None, None, 0, 1]),
            friends=tuple({rng.randrange(count)} - {position}) if rng.random() < 0.2 else (),
        )
        for position in range(count)
    )

    def some():
        return tuple(sorted(rng.sample(range(count), rng.choice([2, 2, 3]))))

    makers = [
        lambda: Together(some()),
        lambda: Apart(some()),
        lambda: Apart(some()),
        lambda: Lock(rng.randrange(count), rng.randrange(teams)),
        lambda: KeepOff(rng.randrange(count), (rng.randrange(teams),)),
    ]
    return Problem(players, teams, size, tuple(rng.choice(makers)() for _ in range(rng.randint(0, most_rules))))


def league(seed, count, teams, *, grouped=0.2, apart=0.1, locks=0):
    """Rules read off a hidden split, so that they can hold. Returns the problem and that split."""
    rng = random.Random(seed)
    hidden = [position % teams for position in range(count)]
    rng.shuffle(hidden)
    members = [[p for p in range(count) if hidden[p] == team] for team in range(teams)]
    rules = []
    for team in members:
        left = team[: round(len(team) * grouped + rng.random())]
        while len(left) > 1:
            size = rng.choice([2, 2, 3, 4])
            rules.append(Together(tuple(left[:size])))
            left = left[size:]
    for _ in range(int(count * apart)):
        chosen = rng.sample(members, rng.randint(2, min(teams, 4)))
        rules.append(Apart(tuple(sorted(rng.choice(team) for team in chosen))))
    rules += [Lock(player, hidden[player]) for player in rng.sample(range(count), locks)]
    players = tuple(Player(round(rng.gauss(550, 170)), gender=rng.choice([1, 2, 2])) for _ in range(count))
    return Problem(players, teams, rules=tuple(rules)), tuple(hidden)


def sizes_of(problem):
    count, teams = len(problem.players), problem.team_count
    if problem.team_size:
        return [min(problem.team_size, count - team * problem.team_size) for team in range(teams)]
    return [len(range(team, count, teams)) for team in range(teams)]


def oversized_groups(problem):
    groups = []
    for rule in problem.rules:
        if isinstance(rule, Together):
            touching = [group for group in groups if group & set(rule.players)]
            groups = [group for group in groups if group not in touching] + [set(rule.players).union(*touching)]
    return [group for group in groups if len(group) > max(sizes_of(problem))]


def holds(rule, assignment):
    match rule:
        case Together(players):
            return len({assignment[player] for player in players}) == 1
        case Apart(players):
            return len({assignment[player] for player in players}) == len(players)
        case Lock(player, team):
            return assignment[player] == team
        case KeepOff(player, teams):
            return assignment[player] not in teams


def binding_rules(problem):
    loose = set().union(*oversized_groups(problem))
    return [rule for rule in problem.rules if not (isinstance(rule, Together) and loose & set(rule.players))]


def any_team_may_be_larger(problem):
    return not problem.team_size and any(isinstance(rule, Lock | KeepOff) for rule in problem.rules)


def is_valid(problem, assignment, any_larger=False):
    counts = Counter(assignment)
    sizes = [counts[team] for team in range(problem.team_count)]
    if any_team_may_be_larger(problem) or (any_larger and not problem.team_size):
        sizes.sort(reverse=True)
    return sizes == sizes_of(problem) and all(holds(rule, assignment) for rule in binding_rules(problem))


def every_split(problem, any_larger=False):
    """Every assignment with the right sizes, whatever the rules."""
    free = any_team_may_be_larger(problem) or (any_larger and not problem.team_size)

    def fill(room):
        if not any(room):
            yield ()
        for team, places in enumerate(room):
            if places:
                yield from ((team, *rest) for rest in fill((*room[:team], places - 1, *room[team + 1 :])))

    for sizes in sorted(set(permutations(sizes_of(problem)))) if free else [tuple(sizes_of(problem))]:
        yield from fill(sizes)


def parts(problem, assignment):
    return sum(len({assignment[player] for player in group}) for group in oversized_groups(problem))


def valid_splits(problem, any_larger=False):
    """Those that keep the rules, with oversized groups in as few parts as possible."""
    rules = binding_rules(problem)
    found = [split for split in every_split(problem, any_larger) if all(holds(rule, split) for rule in rules)]
    if not oversized_groups(problem):
        return found
    fewest = min((parts(problem, split) for split in found), default=0)
    return [split for split in found if parts(problem, split) == fewest]


def with_rules(problem, rules):
    return replace(problem, rules=tuple(rules))
