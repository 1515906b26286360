"""Late changes: the ways from "place only the newcomers" to "very even again", each moving as few as it can."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from teamgen.balancing import fairness
from teamgen.balancing.figures import rating_gap
from teamgen.balancing.problem import Assignment, Problem
from teamgen.balancing.randomness import Randomness
from teamgen.balancing.repairs.tabu_search import TabuSearch
from teamgen.balancing.results import Repair
from teamgen.balancing.rules.breaches import breaches, missized_teams
from teamgen.balancing.rules.conflicts import rules_that_hold
from teamgen.balancing.rules.feasibility import find_layout_split
from teamgen.balancing.rules.layout import Group, Layout, grouped, lay_out, layout_of_units, together_groups
from teamgen.balancing.rules.oversized_groups import at_home, homes_in
from teamgen.balancing.splitter import Progress, split

Before = Sequence[int | None]

STEPS_A_RUNG = 80
STEPS_TO_SAVE_A_MOVE = 400
MOST_RUNGS = 8
USUAL_MOVES = 6
FRESH_DRAW_EFFORT = 0.5
# A choice short of the last must take this share off the gap, unless it restores rules or head counts.
WORTH_A_MOVE = Fraction(1, 20)
# The solver checks that no fewer moves will do, where units times teams are no more than this.
LARGEST_CHECK = 4000


def repair(
    problem: Problem, before: Before, *, seed: str, break_rules: bool = False, progress: Progress | None = None
) -> tuple[Repair, ...]:
    """`before` has each player's announced team, and None for a newcomer.

    The first repair moves nobody. Each further one moves more players and comes nearer, and the last restores the
    rules, even head counts and a very even gap, or is as near as was found. Raises `CannotSplitError` like `split`.
    """
    report, randomness = progress or (lambda share: None), Randomness(seed)
    before = [team if team is not None and team < problem.team_count else None for team in before]
    problem, valid = rules_that_hold(problem, randomness.fork("start"), break_rules=break_rules, announced=before)
    standing = TabuSearch(problem, _as_announced(problem, before), before, randomness.fork("newcomers"))
    standing.walk(standing.best()[2], 0, STEPS_A_RUNG + 3 * before.count(None))
    standing.favour_newcomers(0)
    unmoved = standing.best(0)[2]
    if _is_complete(first := _described(problem, before, unmoved)):
        return (first,)

    layout, valid = _as_ruled(problem, before, valid)
    search = TabuSearch(problem, layout, before, randomness.fork("moves"))
    search.offer(unmoved)
    # Straight to the end first, so that a large roster has a good last choice before its effort runs out.
    search.walk(unmoved, len(before), STEPS_A_RUNG + 2 * problem.team_count)
    _climb(search, before, valid, seed, report)
    report(0.7)
    _save_moves(problem, layout, before, search)
    search.favour_newcomers()
    return _ladder(problem, first, [_described(problem, before, found) for found in search.front()])


def _as_announced(problem: Problem, before: Before) -> Layout:
    """A group that is on several teams stays so, and its newcomers join the largest part."""
    parts: list[Group] = []
    for group in together_groups(problem):
        teams = Counter(before[player] for player in group if before[player] is not None)
        main = max(teams, key=teams.__getitem__, default=None)
        parts += grouped((main if before[player] is None else before[player], player) for player in group)
    return layout_of_units(problem, parts, any_larger=True)


def _as_ruled(problem: Problem, before: Before, valid: Assignment) -> tuple[Layout, Assignment]:
    """With a split that suits it. A group that fits no team stays among the teams that hold most of it, if it can."""
    layout = lay_out(problem, cut_like=valid, any_larger=True)
    if not layout.cut:
        return layout, valid
    homes, sizes = homes_in(layout, valid), Counter(before)

    def nearest(group: Group, parts: int) -> Group:
        held = Counter(before[player] for player in group)
        return tuple(sorted(range(problem.team_count), key=lambda team: (-held[team], sizes[team]))[:parts])

    kept = at_home(problem, layout, tuple(map(nearest, layout.cut, map(len, homes))))
    found = find_layout_split(problem, kept, Randomness("cut")).assignment
    return (kept, found) if found else (at_home(problem, layout, homes), valid)


def _climb(search: TabuSearch, before: Before, valid: Assignment, seed: str, report: Progress) -> None:
    """Allows more and more moves, until the teams are as near as they can come."""
    problem, layout, drawn_afresh = search.problem, search.seating.layout, False
    for budget in _budgets(len(before)):
        report(0.6 * budget / (budget + 5))
        _, reached, start = search.best(budget)
        search.walk(start, budget, STEPS_A_RUNG + budget)
        now = search.best(budget)[1].shortfall
        stalled = budget == len(before) or (budget >= USUAL_MOVES and now == reached.shortfall)
        if stalled and not drawn_afresh and any(search.best()[1].shortfall):
            # Very even may be out of reach. A fresh draw shows how near one can come.
            drawn_afresh = True
            search.offer(valid)
            for fresh in (valid, _fairest(problem, seed)):
                if all(len({fresh[player] for player in unit}) == 1 for unit in layout.units):
                    search.offer(_renamed_to_match(problem, fresh, before))
            search.aim = search.best()[1].shortfall
        if search.best(budget)[1].shortfall <= search.aim:
            break


def _budgets(players: int) -> Iterator[int]:
    budget = 1
    while budget < players:
        yield budget
        budget += 1 + budget // 4
    yield players


def _fairest(problem: Problem, seed: str) -> Assignment:
    goals = replace(problem.goals, levels=False, requests=False, measures=(), mix_up=())
    return split(replace(problem, goals=goals), seed=seed, effort=FRESH_DRAW_EFFORT).assignment


def _renamed_to_match(problem: Problem, assignment: Assignment, before: Before) -> Assignment:
    """Gives each line-up the name of the announced team that it is most like, where the rules allow."""
    overlaps = Counter((new, old) for new, old in zip(assignment, before, strict=True) if old is not None)
    names: dict[int, int] = {}
    unused = dict.fromkeys(range(problem.team_count))
    for (new, old), _ in overlaps.most_common():
        if new not in names and old in unused:
            names[new] = old
            del unused[old]
    names.update(zip([team for team in range(problem.team_count) if team not in names], unused, strict=True))
    renamed = tuple(names[team] for team in assignment)
    return assignment if breaches(problem, renamed) or missized_teams(problem, renamed) else renamed


def _save_moves(problem: Problem, layout: Layout, before: Before, search: TabuSearch) -> None:
    """Looks harder for the best result with one move fewer, for as long as that succeeds."""
    faults, heads, _ = search.best()[1].shortfall
    floor = 0 if faults or heads else _fewest_moves_needed(problem, layout, before)
    while (moved := search.best()[0]) > floor:
        search.aim = search.best()[1].shortfall
        search.walk(search.best()[2], moved - 1, STEPS_TO_SAVE_A_MOVE)
        if search.best()[0] == moved:
            break
    moved, _, best = search.best()
    if moved > floor and len(layout.units) * problem.team_count <= LARGEST_CHECK:
        from teamgen.balancing.repairs.fewest_moves import with_fewer_moves

        if found := with_fewer_moves(problem, layout, before, best):
            search.offer(found)


def _fewest_moves_needed(problem: Problem, layout: Layout, before: Before) -> int:
    """A floor for even sizes and head counts: whoever is too many must leave, and newcomers fill only so many gaps."""
    floor = 0
    counted = [(group, fairness.shares(problem, len(group))) for group in fairness.head_count_groups(problem)]
    for group, limits in [(tuple(range(len(before))), list(layout.sizes)), *counted]:
        counts = Counter(before[player] for player in group)
        too_many = sum(max(counts[team] - most, 0) for team, (_, most) in enumerate(limits))
        too_few = sum(max(fewest - counts[team], 0) for team, (fewest, _) in enumerate(limits))
        floor = max(floor, too_many, too_few - counts[None])
    return floor


def _described(problem: Problem, before: Before, assignment: Assignment) -> Repair:
    gap = rating_gap(problem, assignment)
    return Repair(
        assignment=assignment,
        moved=tuple(player for player, team in enumerate(before) if team not in (None, assignment[player])),
        gap=gap,
        keeps_rules=not breaches(problem, assignment) and not missized_teams(problem, assignment),
        even_heads=not fairness.uneven_heads(problem, assignment),
        very_even=gap is None or not problem.goals.skill or gap <= fairness.very_even(problem),
    )


def _is_complete(found: Repair) -> bool:
    return found.keeps_rules and found.even_heads and found.very_even


def _ladder(problem: Problem, first: Repair, found: list[Repair]) -> tuple[Repair, ...]:
    """Nobody is moved for teams that still break a rule, or that are no nearer than with fewer moves."""

    @cache
    def shortfall(rung: Repair, strictness: Fraction = Fraction(0)) -> tuple[int, int, Fraction]:
        broken = len(breaches(problem, rung.assignment)) + len(missized_teams(problem, rung.assignment))
        rank = fairness.rank(problem, rung.assignment)
        return broken, rank.heads, rank.beyond_very_even + rank.gap * strictness

    last = min([first, *found], key=lambda rung: (shortfall(rung), len(rung.moved)))
    rungs = [first]
    for rung in sorted(found, key=lambda rung: len(rung.moved)):
        between = len(rungs[-1].moved) < len(rung.moved) < len(last.moved)
        if between and rung.keeps_rules and shortfall(rung, WORTH_A_MOVE) < shortfall(rungs[-1]):
            rungs.append(rung)
    rungs = [*rungs, last] if last.moved else [last]
    while len(rungs) > MOST_RUNGS:
        # The rung that is most like its neighbours goes first.
        del rungs[min(range(2, len(rungs) - 1), key=lambda i: len(rungs[i + 1].moved) - len(rungs[i - 1].moved))]
    return tuple(rungs)
