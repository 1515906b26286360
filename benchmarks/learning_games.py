"""Simulated groups whose true strengths are known, and their games."""

import random
from dataclasses import dataclass
from decimal import Decimal
from statistics import NormalDist

from teamgen.learning import Outcome, Played


@dataclass(frozen=True)
class Club:
    name: str
    players: int
    side: int
    games: int
    # Of the typed ratings, on a scale where the strengths have a deviation of 2. None for no ratings.
    error: float | None
    goals_a_point: float
    luck: float
    # How far a player's strength wanders with each game that they play.
    drift: float = 0.0
    share_short: float = 0.0
    keeps_score: bool = True


@dataclass(frozen=True)
class Season:
    typed: list[Decimal | None]
    games: list[Played]
    # The first side's true chance in each game.
    chances: list[float]
    strengths: list[float]


def play(club: Club, seed: int) -> Season:
    """Some come far more often than others, and sides are the most even of a few by the typed ratings."""
    chance = random.Random(f"{club.name}/{seed}")
    strengths = [chance.gauss(5.5, 2) for _ in range(club.players)]
    guesses = [0 if club.error is None else round(each + chance.gauss(0, club.error)) for each in strengths]
    keenness = [chance.lognormvariate(0, 0.8) for _ in strengths]
    games, chances = [], []
    for _ in range(club.games):
        present = sorted(range(club.players), key=lambda at: chance.expovariate(keenness[at]))[: 2 * club.side]
        present = present[:-1] if chance.random() < club.share_short else present
        orders = [chance.sample(present, len(present)) for _ in range(8)]
        order = min(orders, key=lambda order: abs(_lead(guesses, order, club.side)))
        expected = club.goals_a_point * _lead(strengths, order, club.side)
        margin = round(expected + chance.gauss(0, club.luck))
        first, second = tuple(order[: club.side]), tuple(order[club.side :])
        games.append(Played(first, second, Outcome.of_score(margin, 0), margin if club.keeps_score else None))
        chances.append(NormalDist(0, club.luck).cdf(expected))
        for player in present:
            strengths[player] += chance.gauss(0, club.drift)
    return Season([None if club.error is None else Decimal(guess) for guess in guesses], games, chances, strengths)


def _lead(strengths: list[float] | list[int], order: list[int], side: int) -> float:
    return sum(strengths[player] for player in order[:side]) - sum(strengths[player] for player in order[side:])
