from dataclasses import dataclass

from django.db.models import QuerySet

from rosters.models import Player, Roster
from teamgen.draws.models import Draw, Game
from tryouts.models import Score


@dataclass(frozen=True)
class Contents:
    """What a person is about to lose."""

    rosters: int
    players: int
    scores: int
    draws: int
    games: int


def contents_of(rosters: QuerySet[Roster]) -> Contents:
    return Contents(
        rosters=rosters.count(),
        players=Player.objects.filter(roster__in=rosters).count(),
        scores=Score.objects.filter(card__player__roster__in=rosters, value__isnull=False).count(),
        draws=Draw.objects.ready().filter(roster__in=rosters).count(),
        games=Game.objects.counted().filter(roster__in=rosters).count(),
    )
