"""One player's cards, and the arithmetic that turns them into a rating."""

from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from rosters.common.text import fold
from rosters.models import Player, Roster
from tryouts.models import Card, Criterion
from tryouts.rating.agreement import disagreeing
from tryouts.rating.ratings import CriterionScore
from tryouts.rating.score_table import Number
from tryouts.results.standings import Results, Standing, results_of


@dataclass(frozen=True)
class Term:
    """One evaluator's part in a criterion's mean."""

    evaluator: str
    value: Number
    correction: Fraction
    dropped: bool

    @property
    def correction_size(self) -> Fraction:
        return abs(self.correction)


@dataclass(frozen=True)
class Line:
    criterion: Criterion
    score: CriterionScore | None
    terms: list[Term]

    @property
    def counted(self) -> list[Term]:
        return [term for term in self.terms if not term.dropped]

    @property
    def dropped(self) -> list[Term]:
        return [term for term in self.terms if term.dropped]

    @property
    def is_one_score(self) -> bool:
        return len(self.terms) == 1 and not self.terms[0].correction

    @property
    def is_held_to_the_scale(self) -> bool:
        total = sum(term.value + term.correction for term in self.counted)
        return self.score is not None and total != self.score.mean * len(self.counted)


@dataclass(frozen=True)
class CardRow:
    card: Card
    values: list[int | None]
    # Why it counts towards nothing, if so.
    left_out: str
    disagrees: bool


@dataclass(frozen=True)
class Arithmetic:
    standing: Standing
    lines: list[Line]
    cards: list[CardRow]
    is_corrected: bool

    @property
    def scored_lines(self) -> list[Line]:
        return [line for line in self.lines if line.score]

    @property
    def total_weight(self) -> int:
        return sum(line.criterion.weight for line in self.scored_lines)

    @property
    def spans_days(self) -> bool:
        return len({row.card.day_id for row in self.cards}) > 1


def arithmetic_for(roster: Roster, player: Player) -> Arithmetic | None:
    """What the templates `tryouts/results/_cards.html` and `_arithmetic.html` show. None without a tryout."""
    results = results_of(roster)
    return work_out(results, player) if results else None


def work_out(results: Results, player: Player) -> Arithmetic:
    standing = results.standing_of(player)
    criteria = [criterion for criterion in results.criteria if criterion.applies_to(player.role)]
    lines = [_line(results, standing, criterion) for criterion in criteria]
    return Arithmetic(standing, lines, _cards(results, standing, criteria), results.tryout.correct_evaluators)


def _line(results: Results, standing: Standing, criterion: Criterion) -> Line:
    score = standing.from_cards.criteria.get(criterion.pk)
    if score is None:
        return Line(criterion, None, [])
    leans = results.leans or {}
    terms = [
        Term(results.name_of(evaluator), value, Fraction(-leans.get(evaluator, 0), 100), evaluator in score.dropped)
        for evaluator, value in standing.scores[criterion.pk].items()
    ]
    return Line(criterion, score, sorted(terms, key=lambda term: fold(term.evaluator)))


def _cards(results: Results, standing: Standing, criteria: list[Criterion]) -> list[CardRow]:
    cards = standing.player.cards.filter(day__tryout=results.tryout).select_related("evaluator", "day")
    far = disagreeing(standing.scores, results.leans)
    rows = []
    for card in cards.prefetch_related("scores"):
        given = {score.criterion_id: score.value for score in card.scores.all()}
        values = [given.get(criterion.pk) for criterion in criteria]
        if card.note or any(values):
            rows.append(CardRow(card, values, _why_left_out(results, card), card.evaluator_id in far))
    return sorted(rows, key=lambda row: (fold(row.card.evaluator.name), row.card.day.date, row.card.day_id))


def _why_left_out(results: Results, card: Card) -> str:
    if (card.evaluator_id, card.player_id) in results.own_children:
        return _("own child, not counted")
    return _("left out") if card.evaluator_id in results.left_out else ""
