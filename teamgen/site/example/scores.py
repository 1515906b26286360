"""The example's tryout: three evaluators see each player, one evaluator is harsh, and two children stay away."""

from collections.abc import Iterator, Sequence
from datetime import time
from decimal import Decimal
from random import Random

from rosters.models import Player, Roster
from tryouts.evaluators.assignments import add_evaluators
from tryouts.groups.changes import put_in_groups, save_group
from tryouts.models import Attendance, Criterion, Group, Override
from tryouts.rating.score_table import HIGHEST, LOWEST
from tryouts.scores import log
from tryouts.setup.lifecycle import start_tryout

# How much more than a fair score each tends to give.
LEANS = {"Alex": 0.0, "Bea": 0.5, "Carlos": -0.1, "Devi": 0.1, "Ed": -0.8, "Farah": 0.2}
SEEN_BY = 3
GROUPS = {"Green": time(9), "Blue": time(10), "Orange": time(11)}
ABSENT, ABSENT_BUT_KNOWN = "Elias Berg", "Nia Campbell"


def hold_tryout(roster: Roster, players: dict[str, Player], chance: Random) -> None:
    tryout = start_tryout(roster=roster, sport="soccer")
    day, criteria = tryout.days.get(), list(tryout.criteria.active())
    assignments = add_evaluators(tryout=tryout, names=LEANS)
    leans = {assignment.evaluator_id: lean for assignment, lean in zip(assignments, LEANS.values(), strict=True)}
    present = [player for name, player in players.items() if name not in (ABSENT, ABSENT_BUT_KNOWN)]
    Attendance.objects.bulk_create(
        Attendance(day=day, player=player, present=True, bib=str(bib)) for bib, player in enumerate(present, 1)
    )
    groups = [save_group(group=Group(day=day, name=name, time=start)) for name, start in GROUPS.items()]
    put_in_groups(day, {player.pk: groups[at % len(groups)] for at, player in enumerate(players.values())})
    changes = [
        log.Change(
            evaluator_id=evaluator, day_id=day.pk, player_id=player.pk, criterion_id=criterion, values=(Decimal(value),)
        )
        for player in present
        for evaluator, criterion, value in _scores(player, criteria, leans, chance)
    ]
    log.record(changes=changes, source=log.Source.GRID)
    reason = "Ill on the day. One of last season's stronger players."
    Override.objects.create(tryout=tryout, player=players[ABSENT_BUT_KNOWN], rating=70, reason=reason)


def _scores(
    player: Player, criteria: Sequence[Criterion], leans: dict[int, float], chance: Random
) -> Iterator[tuple[int, int, int]]:
    """Evaluator, criterion and value."""
    talent, panel = chance.gauss(3.1, 0.75), chance.sample(list(leans), SEEN_BY)
    for criterion in criteria:
        if criterion.applies_to(player.role):
            level = chance.gauss(talent, 0.45)
            for evaluator in panel:
                seen = round(chance.gauss(level + leans[evaluator], 0.45))
                yield evaluator, criterion.pk, min(max(seen, LOWEST), HIGHEST)
