from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rosters.models import Player
from tryouts.models.tryouts import Tryout


class Override(models.Model):
    """Appended, never changed. A player's last row stands, and one with no rating lifts the override."""

    tryout = models.ForeignKey(Tryout, models.CASCADE, related_name="overrides")
    player = models.ForeignKey(Player, models.CASCADE, related_name="overrides")
    rating = models.DecimalField(_("rating"), max_digits=4, decimal_places=1, null=True, blank=True)
    reason = models.CharField(_("reason"), max_length=300, blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Override {self.pk}"
