from django.conf import settings
from django.db import models
from django.utils import timezone

from teamgen.draws.models.draws import Draw


class Revision(models.Model):
    """A draw's line-ups at one moment. Revisions are only ever added, so they are also the log of hand moves."""

    class Action(models.TextChoices):
        DRAW = "draw"
        MOVE = "move"
        UNDO = "undo"
        REDO = "redo"

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="revisions")
    # From 0, which is the engine's own answer.
    number = models.PositiveIntegerField()
    action = models.CharField(max_length=10, choices=Action)
    # The team of each player, by position.
    assignment = models.JSONField()
    # What changed since the revision before: [player, from team, to team], as positions.
    moves = models.JSONField(default=list, blank=True)
    # In the ratings' own units, for lists.
    gap = models.FloatField(null=True, blank=True)
    # The numbers of the revisions whose line-ups an undo and a redo would bring back.
    undo_to = models.PositiveIntegerField(null=True, blank=True)
    redo_to = models.PositiveIntegerField(null=True, blank=True)

    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        # Of two moves made from the same revision, only one can be stored.
        constraints = [models.UniqueConstraint(fields=["draw", "number"], name="one_revision_a_number")]

    def __str__(self) -> str:
        return f"{self.draw}, revision {self.number}"
