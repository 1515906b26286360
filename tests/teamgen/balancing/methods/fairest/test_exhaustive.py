import random
from dataclasses import replace

import pytest

from teamgen.balancing import KeepOff, line_ups
from teamgen.balancing.fairness import rank
from teamgen.balancing.methods.fairest import exhaustive
from tests.teamgen.balancing.examples import is_valid, rated
from tests.teamgen.balancing.methods.fairest.searches import fairest, solvable, with_every_goal


@pytest.mark.parametrize("seed", range(80))
def test_without_annealing_the_worst_start_still_leads_to_the_best_split(seed):
    problem, splits = solvable(seed)
    ranks = {split: rank(problem, split) for split in splits}
    found, proven = fairest(problem, starts=[max(splits, key=ranks.get)], effort=0)
    assert ranks[found] == min(ranks.values())
    assert proven


@pytest.mark.parametrize("seed", range(15))
def test_a_layer_too_large_to_keep_is_searched_again(seed, monkeypatch):
    monkeypatch.setattr(exhaustive, "FIRST_BEAM", 1)
    problem, splits = solvable(f"beam {seed}", most_players=8)
    found, proven = fairest(problem, starts=splits[:1], effort=0)
    assert rank(problem, found) == min(rank(problem, split) for split in splits)
    assert proven


@pytest.mark.parametrize("seed", range(15))
def test_another_split_is_the_next_fairest_and_proven_only_if_as_fair(seed):
    problem, splits = solvable(f"another {seed}")
    ranks = {split: rank(problem, split) for split in splits}
    seen = [min(splits, key=ranks.get)]
    while len(seen) < 4 and (others := [s for s in splits if line_ups(s) not in map(line_ups, seen)]):
        found, proven = fairest(problem, starts=seen[:1], avoid=seen, effort=0.005)
        assert found in others
        assert ranks[found] == min(map(ranks.get, others))
        assert proven == (ranks[found][:-1] == ranks[seen[0]][:-1])
        seen.append(found)


def test_the_only_split_is_returned_even_if_avoided():
    found, _ = fairest(rated([1, 2, 3], 3), avoid=[(2, 1, 0)])
    assert sorted(found) == [0, 1, 2]


@pytest.mark.parametrize("teams", range(1, 15))
def test_fourteen_players_are_proven_for_every_team_count(teams):
    rng = random.Random(teams)
    kept_off = [KeepOff(team, (team,)) for team in range(min(teams, 8))] if teams > 1 else []
    plain = rated([rng.randint(0, 1000) for _ in range(14)], teams)
    for problem in (plain, with_every_goal(replace(plain, rules=tuple(kept_off)), teams)):
        found, proven = fairest(problem)
        assert is_valid(problem, found)
        assert proven
