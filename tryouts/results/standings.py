"""Every rating of a tryout, worked out afresh from its scores in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from django.utils.translation import gettext as _

from rosters.common.text import fold
from rosters.models import Player, Roster
from tryouts.lookups import tryout_of
from tryouts.models import Assignment, Criterion, Evaluator, Override, Score, Tryout
from tryouts.rating.certainty import Certainty, hidden_gap, measure_certainty
from tryouts.rating.leniency import Leniency, measure_leniency
from tryouts.rating.ratings import Leans, Rating, rate
from tryouts.rating.score_table import PlayerScores, Sheet, tabulate

# Player, criterion, evaluator, value and day.
ScoreRow = tuple[int, int, int, int, int]


@dataclass(frozen=True)
class Standing:
    player: Player
    # Those that count towards the rating.
    scores: PlayerScores
    from_cards: Rating
    override: Override | None

    @property
    def rating(self) -> Decimal | None:
        return self.override.rating if self.override else self.from_cards.value

    @property
    def rating_text(self) -> str:
        return "–" if self.rating is None else str(self.rating)

    @property
    def scored(self) -> bool:
        return self.rating is not None

    @property
    def partly_scored(self) -> bool:
        return not self.override and self.from_cards.partly_scored

    @property
    def criterion_points(self) -> dict[int, Decimal]:
        """From 0 to 100, by the id of each criterion that was scored."""
        return {criterion: score.points for criterion, score in self.from_cards.criteria.items()}

    @property
    def flag(self) -> str:
        if self.override:
            return _("overridden")
        if not self.scored:
            return _("not scored")
        return _("partly scored") if self.partly_scored else ""


class Results:
    """Each part is fetched or worked out when first asked for."""

    def __init__(self, tryout: Tryout) -> None:
        self.tryout = tryout
        self.weights_for = cache(self._weights_for)

    @cached_property
    def criteria(self) -> list[Criterion]:
        return list(self.tryout.criteria.active())

    @cached_property
    def players(self) -> dict[int, Player]:
        """Everyone who has not withdrawn, by name."""
        listed = self.tryout.roster.players.listed().defer("imported", "kept")
        return {player.pk: player for player in sorted(listed, key=lambda player: (fold(player.name), player.pk))}

    @cached_property
    def assignments(self) -> dict[int, Assignment]:
        """By the evaluator's id, in order of name."""
        found = self.tryout.assignments.select_related("evaluator")
        return {each.evaluator_id: each for each in sorted(found, key=lambda each: fold(each.evaluator.name))}

    @cached_property
    def left_out(self) -> set[int]:
        return {evaluator for evaluator, assignment in self.assignments.items() if assignment.left_out}

    @cached_property
    def own_children(self) -> set[tuple[int, int]]:
        """Pairs of evaluator and player."""
        pairs = Evaluator.own_children.through.objects.filter(player__roster=self.tryout.roster_id)
        return set(pairs.values_list("evaluator", "player"))

    @cached_property
    def score_rows(self) -> list[ScoreRow]:
        """The scores that count, and those of evaluators who are left out."""
        scores = Score.objects.filter(card__day__tryout=self.tryout, value__isnull=False)
        applies = {pk: self.weights_for(player.role) for pk, player in self.players.items()}
        own_children = self.own_children
        rows: Iterable[ScoreRow] = scores.values_list(  # type: ignore[assignment]
            "card__player", "criterion", "card__evaluator", "value", "card__day"
        )
        return [row for row in rows if row[1] in applies.get(row[0], ()) and (row[2], row[0]) not in own_children]

    @cached_property
    def sheet(self) -> Sheet:
        left_out = self.left_out
        return tabulate(row[:4] for row in self.score_rows if row[2] not in left_out)

    @cached_property
    def leniency(self) -> Leniency:
        return measure_leniency(self.sheet)

    @property
    def leans(self) -> Leans | None:
        """What is taken off each evaluator's scores, if the tryout corrects for them."""
        return self.leniency.leans if self.tryout.correct_evaluators else None

    @cached_property
    def certainty(self) -> Certainty | None:
        return measure_certainty(self.sheet, {each.pk: each.weight for each in self.criteria}, self.leniency)

    @property
    def noise(self) -> float | None:
        """The typical error of one rating, in points. None where too few players were scored twice to tell."""
        if self.certainty is None:
            return None
        return self.certainty.corrected if self.tryout.correct_evaluators else self.certainty.plain

    @property
    def suggests_correction(self) -> bool:
        return not self.tryout.correct_evaluators and self.certainty is not None and self.certainty.correction_helps

    @cached_property
    def overrides(self) -> dict[int, Override]:
        latest = {override.player_id: override for override in self.tryout.overrides.select_related("author")}
        return {player: override for player, override in latest.items() if override.rating is not None}

    @cached_property
    def standings(self) -> dict[int, Standing]:
        """By the player's id, in order of name."""
        return {pk: self.standing_of(player) for pk, player in self.players.items()}

    def standing_of(self, player: Player) -> Standing:
        scores = self.sheet.get(player.pk, {})
        return Standing(player, scores, self.rating_of(player, self.leans), self.overrides.get(player.pk))

    def rating_of(self, player: Player, leans: Leans | None) -> Rating:
        scores = self.sheet.get(player.pk, {})
        return rate(scores, self.weights_for(player.role), drop_extremes=self.tryout.drop_extremes, leans=leans)

    def name_of(self, evaluator_id: int) -> str:
        assignment = self.assignments.get(evaluator_id)
        return assignment.evaluator.name if assignment else _("A former evaluator")

    def _weights_for(self, role: str) -> dict[int, int]:
        return {criterion.pk: criterion.weight for criterion in self.criteria if criterion.applies_to(role)}


def results_of(roster: Roster) -> Results | None:
    tryout = tryout_of(roster)
    return Results(tryout) if tryout else None


def how_sure(noise: float | None, *, players: int, teams: int) -> str:
    """What `Results.noise` means for a draw of this size."""
    if noise is None:
        return _("Too few players were scored by two evaluators to tell how sure the ratings are.")
    if noise < 0.5:
        return _("The evaluators agree almost exactly, so the ratings are as sure as these cards can make them.")
    sentence = _("Going by how the evaluators differ, a rating is typically off by about %(points)d in 100.") % {
        "points": max(1, round(noise))
    }
    if not 2 <= teams <= players:
        return sentence
    gap = max(1, round(hidden_gap(noise, players=players, teams=teams)))
    chasing = _(
        "Even teams that look level may really be about %(gap)d apart, so a gap far below that is not worth chasing."
    )
    return f"{sentence} {chasing % {'gap': gap}}"
