"""The report for one player's family. It holds nothing about any other child: no rank, average or name."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _

from rosters.matching.mentions import Mentions, Own, Setting, words_of
from rosters.models import Player
from tryouts.models import Criterion
from tryouts.rating.gauges import Measure
from tryouts.results.arithmetic import Line, work_out
from tryouts.results.standings import Results


@dataclass(frozen=True)
class Skill:
    criterion: Criterion
    # On the criterion's own scale.
    score: Fraction | None
    # How much of the bar is filled, in hundredths. A measure that is set against the others has none.
    filled: Fraction | None
    best_attempt: str


@dataclass(frozen=True)
class Note:
    written: str
    shown: str


@dataclass(frozen=True)
class Report:
    name: str
    rating: Decimal | None
    is_overridden: bool
    evaluator_count: int
    skills: list[Skill]
    notes: list[Note]


def report_on(results: Results, player: Player, *, with_notes: bool) -> Report:
    arithmetic = work_out(results, player)
    counted = [row for row in arithmetic.cards if not row.left_out]
    others = Player.objects.filter(roster__league=player.roster.league_id).exclude(person=player.person)
    notes = [row.card.note for row in counted if row.card.note] if with_notes else []
    mentions = Mentions.of(others.values_list("name", flat=True) if notes else [])
    return Report(
        name=player.name,
        rating=arithmetic.standing.rating,
        is_overridden=arithmetic.standing.override is not None,
        evaluator_count=len({row.card.evaluator_id for row in counted if any(row.texts)}),
        skills=list(map(_skill, arithmetic.lines)),
        notes=[Note(note, without_names(note, mentions, own=player.name)) for note in notes],
    )


def _skill(line: Line) -> Skill:
    gauge, filled = line.criterion.gauge, None
    if isinstance(gauge, Measure):
        filled = line.points if gauge.ends else None
    elif line.mean is not None:
        # So the worst score of a scale from 1 still fills something.
        from_the_best = abs(Fraction(gauge.best) - line.mean)
        filled = 100 - 100 * from_the_best / Fraction(gauge.highest)
    return Skill(line.criterion, line.mean, filled, line.best_text)


def without_names(note: str, others: Mentions, *, own: str) -> str:
    return others.blank(note, Setting.READING, own=Own(frozenset(words_of(own))), mark=_("[another player]"))
