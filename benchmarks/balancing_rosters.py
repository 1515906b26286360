"""Made-up rosters in the shapes that leagues have. The rules of each are read off a hidden split, so they can hold."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction

from teamgen.balancing.problem import Apart, Goals, Lock, Measure, Player, Problem, Rule, Together


@dataclass(frozen=True)
class Scale:
    """Ratings are whole numbers, `unit` of them to a point."""

    mean: float
    deviation: float
    lowest: int
    highest: int
    unit: int = 1

    def rating(self, deviations: float) -> int:
        return min(max(round(self.mean + self.deviation * deviations), self.lowest), self.highest)


TRYOUT = Scale(550, 180, 0, 1000, unit=10)
ELO = Scale(1450, 330, 600, 2800)
STARS = Scale(3, 1.1, 1, 5)
OUT_OF_TEN = Scale(6, 2, 1, 10)


@dataclass(frozen=True)
class Shape:
    name: str
    players: int
    teams: int
    scale: Scale = TRYOUT
    genders: bool = False
    # The holders of each role.
    roles: tuple[int, ...] = ()
    # The sizes of the keep-together groups, and of the keep-apart sets.
    together: tuple[int, ...] = ()
    apart: tuple[int, ...] = ()
    locks: int = 0
    # The players who ask for one to three friends.
    asking: int = 0
    # Criteria that make up the rating and are balanced beside it.
    criteria: int = 0


SHAPES = (
    Shape("pickup", 14, 2, ELO),
    Shape("pickup", 11, 3, OUT_OF_TEN),
    Shape("pickup", 24, 4, ELO),
    Shape("class", 31, 6, STARS, genders=True, apart=(2, 2, 2, 6)),
    Shape("threes", 36, 12),
    Shape("fives", 60, 12, ELO, roles=(12,)),
    Shape("fours", 200, 50),
    Shape("tangle", 40, 4, together=(3, 2) * 4, apart=(4,) * 3 + (3,) * 8 + (2,) * 11, locks=2),
    Shape("tryout", 96, 8, genders=True, roles=(24, 10), together=(3, 2) * 5, apart=(8, 2) * 3, locks=8),
    Shape("tryout", 200, 16, genders=True, roles=(48, 19), together=(3, 2, 2) * 10, apart=(4, 3, 2) * 4, locks=16),
    Shape("criteria", 96, 8, genders=True, roles=(10,), together=(2,) * 6, locks=8, criteria=5),
    Shape("carpools", 60, 6, genders=True, together=(4,) + (3, 2, 2) * 6, apart=(6, 6, 6, 2, 2), locks=3),
    Shape("carpools", 120, 12, genders=True, together=(4,) * 8 + (3, 2) * 11, apart=(3,) + (2,) * 9, locks=6),
    Shape("friends", 72, 6, genders=True, together=(2,) * 6, apart=(6, 3, 2), locks=6, asking=39),
    Shape("friends", 150, 12, genders=True, roles=(12,), locks=12, asking=96),
    Shape("league", 2000, 160, TRYOUT, True, (480, 192), (3,) * 60 + (2,) * 200, (4, 3, 2, 2) * 20, locks=160),
)


def roster(shape: Shape, seed: int) -> Problem:
    rng = random.Random(f"{shape.name} {shape.players} {seed}")
    abilities = [rng.gauss(0, 1) for _ in range(shape.players)]
    roles = [role for role, holders in enumerate(shape.roles) for _ in range(holders)]
    role_of = dict(zip(rng.sample(range(shape.players), len(roles)), roles, strict=True))
    players = [
        Player(
            shape.scale.rating(ability),
            gender=rng.choices((0, 1, 2), (5, 38, 57))[0] if shape.genders else 0,
            role=role_of.get(position),
        )
        for position, ability in enumerate(abilities)
    ]
    problem = Problem(tuple(_with_friends(players, shape.asking, rng)), shape.teams, rules=_rules(shape, rng))
    return _with_criteria(problem, shape, abilities, rng) if shape.criteria else problem


def _rules(shape: Shape, rng: random.Random) -> tuple[Rule, ...]:
    hidden = [list(range(team, shape.players, shape.teams)) for team in range(shape.teams)]
    loose = [rng.sample(team, len(team)) for team in hidden]
    rules: list[Rule] = []
    for size in sorted(shape.together, reverse=True):
        team = rng.choice([team for team in loose if len(team) >= size])
        rules.append(Together(tuple(team.pop() for _ in range(size))))
    rules += [Apart(tuple(map(rng.choice, rng.sample(hidden, size)))) for size in shape.apart]
    rules += [Lock(rng.choice(hidden[team]), team) for team in rng.sample(range(shape.teams), shape.locks)]
    return tuple(rules)


def _with_friends(players: list[Player], asking: int, rng: random.Random) -> list[Player]:
    for asker in rng.sample(range(len(players)), asking):
        others = [other for other in range(len(players)) if other != asker]
        players[asker] = replace(players[asker], friends=tuple(rng.sample(others, rng.choice((1, 1, 2, 3)))))
    return players


def _with_criteria(problem: Problem, shape: Shape, abilities: list[float], rng: random.Random) -> Problem:
    columns = [[shape.scale.rating(0.8 * a + rng.gauss(0, 0.9)) for a in abilities] for _ in range(shape.criteria)]
    mark = Fraction(2 * shape.scale.unit)
    ratings = [sum(scores) // shape.criteria for scores in zip(*columns, strict=True)]
    return replace(
        problem,
        players=tuple(replace(p, rating=rating) for p, rating in zip(problem.players, ratings, strict=True)),
        goals=Goals(measures=tuple(Measure(tuple(column), mark) for column in columns)),
        very_even=mark,
    )
