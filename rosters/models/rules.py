from django.db import models
from django.utils.translation import gettext_lazy as _

from rosters.models.players import Player
from rosters.models.rosters import Roster


class Rule(models.Model):
    """The players who share one keep-together or keep-apart code. Locks and keep-offs sit on the player."""

    class Kind(models.TextChoices):
        TOGETHER = "together", _("Keep together")
        APART = "apart", _("Keep apart")

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="rules")
    kind = models.CharField(max_length=10, choices=Kind)
    code = models.CharField(max_length=60)
    players = models.ManyToManyField(Player, related_name="rules")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roster", "kind", "code"], name="one_rule_a_code")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.code}"
