from django.db import models
from django.urls import reverse
from django.utils import timezone

from teamgen.draws.models.draws import Draw


class Bracket(models.Model):
    """A knockout between a draw's teams, or one tier's. Late changes to that draw keep it."""

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="brackets")
    tier = models.PositiveSmallIntegerField(default=0)
    # Teams by position, the top seed first.
    seeds = models.JSONField()
    # [round, place in the round, winning team], all from 0.
    results = models.JSONField(default=list, blank=True)
    # Counts changes, so that one applies only to the bracket that its author saw.
    version = models.PositiveIntegerField(default=0)
    is_shared = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draw", "tier"], name="one_bracket_a_tier")]

    def __str__(self) -> str:
        return f"Bracket {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("brackets:page", args=[self.draw_id], query={"tier": self.tier} if self.tier else None)
