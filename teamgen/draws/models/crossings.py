from django.db import models

from rosters.models import Roster
from teamgen.draws.models.draws import DrawPlayer
from teamgen.draws.models.revisions import Revision


class CrossingQuerySet(models.QuerySet["Crossing"]):
    def holding_in(self, roster: Roster) -> dict[int, "Crossing"]:
        """By the player's id: their latest that was not undone, unless it has been lifted."""
        own = self.filter(revision__draw__roster=roster, drawn__player__roster=roster, is_undone=False)
        rows = own.select_related("drawn", "revision__created_by").defer("revision__assignment").order_by("pk")
        latest = {crossing.drawn.player_id or 0: crossing for crossing in rows}
        return {player: crossing for player, crossing in latest.items() if not crossing.is_lifted}


class Crossing(models.Model):
    """A hand move that took a child across a line between tiers. It binds the roster's later draws."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="crossings")
    drawn = models.ForeignKey(DrawPlayer, models.CASCADE, related_name="crossings")
    # The key of the tier that the child went to, or `NO_TIER`.
    tier = models.CharField(max_length=64)
    reason = models.TextField(blank=True)
    is_undone = models.BooleanField(default=False)
    # It stays in the record, and binds no further draw.
    is_lifted = models.BooleanField(default=False)

    objects = CrossingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Crossing {self.pk}"
