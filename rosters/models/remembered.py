from django.db import models

from rosters.leagues.models import League


class RememberedChoices(models.Model):
    """How a league last read a file with these headers."""

    league = models.ForeignKey(League, models.CASCADE, related_name="remembered_choices")
    headers_digest = models.CharField(max_length=64)
    choices = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "headers_digest"], name="one_memory_a_set_of_headers")]

    def __str__(self) -> str:
        return f"Choices {self.pk}"
