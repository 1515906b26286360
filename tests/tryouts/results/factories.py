import random

from rosters.models import Player
from tryouts.evaluators.assignments import add_evaluators
from tryouts.models import Attendance, Criterion
from tryouts.scores import log
from tryouts.setup.lifecycle import start_tryout

FIRST_NAMES = "Ana Bo Cal Dara Eli Fay Gus Hana Ivo Joy Kit Lena Milo Nia Omar Pia Rex Sana Theo Uma"
LAST_NAMES = "Reyes Okafor Lindqvist Ito Haddad Novak Marsh Galvez Whitlock Chen"


def tryout_with(roster, *, players=("Ana", "Bo", "Cal"), **weights):
    """Its criteria are Speed and Passing, unless others are given with their weights."""
    tryout = start_tryout(roster=roster, sport=None)
    for position, (name, weight) in enumerate((weights or {"Speed": 1, "Passing": 1}).items()):
        Criterion.objects.create(tryout=tryout, name=name, weight=weight, position=position)
    Player.objects.bulk_create(Player(roster=roster, name=name) for name in players)
    return tryout


def named(tryout, name):
    return tryout.roster.players.get(name=name)


def assign(tryout, name):
    return add_evaluators(tryout=tryout, names=[name])[0]


def give(tryout, evaluator, player, *values, note="", day=None, **change):
    """One card from a phone, its values in the order of the criteria."""
    card = {
        "evaluator_id": assign(tryout, evaluator).evaluator_id,
        "player_id": (named(tryout, player) if isinstance(player, str) else player).pk,
        "day_id": (day or tryout.days.first()).pk,
        **change,
    }
    scores = zip(tryout.criteria.active(), values, strict=False)
    changes = [log.Change(criterion_id=criterion.pk, value=value, **card) for criterion, value in scores if value]
    if note:
        changes.append(log.Change(note=note, **card))
    log.record(changes=changes, source=log.Source.PHONE)


def scored_tryout(roster, *, players, leans=(-0.9, 0, 0.1, 0.8), cards=2):
    """A soccer tryout in which each player wears a bib and has some cards, from evaluators with these leans."""
    rng = random.Random(1)
    tryout = start_tryout(roster=roster, sport="soccer")
    day, criteria = tryout.days.get(), list(tryout.criteria.all())
    first, last = FIRST_NAMES.split(), LAST_NAMES.split()
    names = [f"{first[n % 20]} {last[(n + n // 20) % 10]}" for n in range(players)]
    listed = Player.objects.bulk_create(Player(roster=roster, name=name) for name in names)
    Attendance.objects.bulk_create(
        Attendance(day=day, player=player, present=True, bib=str(bib)) for bib, player in enumerate(listed, 1)
    )
    coaches = add_evaluators(tryout=tryout, names=[f"Coach {chr(65 + n)}" for n in range(len(leans))])
    changes = []
    for player in listed:
        ability = rng.gauss(3, 0.6)
        for coach, lean in rng.sample(list(zip(coaches, leans, strict=True)), cards):
            card = {"evaluator_id": coach.evaluator_id, "day_id": day.pk, "player_id": player.pk}
            for criterion in criteria:
                value = max(1, min(5, round(rng.gauss(ability + lean, 0.5))))
                changes.append(log.Change(criterion_id=criterion.pk, value=value, **card))
    log.record(changes=changes, source=log.Source.PHONE)
    return tryout
