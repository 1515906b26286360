"""How harsh or lenient each evaluator is, and what correcting for that would change."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from rosters.models import Player
from tryouts.models import Assignment, Tryout
from tryouts.rating.leniency import measure_leniency
from tryouts.rating.overlap import FEWEST_SHARED, separate_groups
from tryouts.rating.ratings import ranks
from tryouts.rating.score_table import evaluators_of, tabulate
from tryouts.results.standings import Results

# In hundredths of a score.
SLIGHT_LEAN, STRONG_LEAN, WIDEST_BAR = 15, 40, 100


@dataclass(frozen=True)
class EvaluatorRow:
    assignment: Assignment
    player_count: int
    shared_count: int
    average: float | None
    # None where too few of their players were scored by someone else too.
    lean: int | None

    @property
    def lean_text(self) -> str:
        return f"{self.lean / 100:+.2f}".replace("-", "−") if self.lean else "0"

    @property
    def verdict(self) -> str:
        if self.lean is None:
            return _("Cannot tell yet")
        if abs(self.lean) < SLIGHT_LEAN:
            return _("In line")
        if abs(self.lean) < STRONG_LEAN:
            return _("A little lenient") if self.lean > 0 else _("A little harsh")
        return _("Lenient") if self.lean > 0 else _("Harsh")

    @property
    def bar(self) -> tuple[int, int]:
        """Where it starts and how wide it is, on an axis with zero in the middle."""
        lean = max(-WIDEST_BAR, min(WIDEST_BAR, self.lean or 0))
        return min(lean, 0), abs(lean)


@dataclass(frozen=True)
class CorrectedRating:
    player: Player
    plain: Decimal
    corrected: Decimal
    plain_rank: int | None
    corrected_rank: int | None

    @property
    def change(self) -> Decimal:
        return self.corrected - self.plain

    @property
    def places_moved(self) -> int:
        return abs((self.plain_rank or 0) - (self.corrected_rank or 0))

    @property
    def texts(self) -> tuple[str, ...]:
        change = f"{self.change:+}".replace("-", "−") if self.change else "0"
        return str(self.plain), str(self.corrected), change, f"{self.plain_rank} → {self.corrected_rank}"


def evaluator_rows(results: Results) -> list[EvaluatorRow]:
    """Someone who is left out is measured as they would be if they were not."""
    everyone = tabulate(row[:4] for row in results.score_rows) if results.left_out else results.sheet
    with_everyone = measure_leniency(everyone) if results.left_out else results.leniency
    players = Counter(evaluator for scores in everyone.values() for evaluator in evaluators_of(scores))
    totals, counts = Counter[int](), Counter[int]()
    for _player, _criterion, evaluator, value, _day in results.score_rows:
        totals[evaluator] += value
        counts[evaluator] += 1
    rows = []
    for evaluator, assignment in results.assignments.items():
        leniency = with_everyone if assignment.left_out else results.leniency
        shared, lean = leniency.shared[evaluator], leniency.leans.get(evaluator)
        is_known = leniency.scatter is not None and (shared >= FEWEST_SHARED or bool(lean))
        average = totals[evaluator] / counts[evaluator] if counts[evaluator] else None
        rows.append(EvaluatorRow(assignment, players[evaluator], shared, average, lean if is_known else None))
    return rows


def comparisons(results: Results) -> list[CorrectedRating]:
    """Plain beside corrected for everyone with cards, the largest change first."""
    players = [player for pk, player in results.players.items() if pk in results.sheet]
    plain, corrected = (
        [results.rating_of(player, leans).value or Decimal("0.0") for player in players]
        for leans in (None, results.leniency.leans)
    )
    rows = [
        CorrectedRating(*row) for row in zip(players, plain, corrected, ranks(plain), ranks(corrected), strict=True)
    ]
    return sorted(rows, key=lambda row: -abs(row.change))


def groups_apart(results: Results) -> list[list[str]]:
    return [sorted(map(results.name_of, group)) for group in separate_groups(results.sheet)]


def set_left_out(*, assignment: Assignment, left_out: bool) -> None:
    assignment.left_out = left_out
    assignment.save(update_fields=["left_out"])


def set_correction(*, tryout: Tryout, correct: bool) -> None:
    tryout.correct_evaluators = correct
    tryout.save(update_fields=["correct_evaluators"])
