from django.db import models

from rosters.leagues.models import League


class NightsAnswer(models.Model):
    """What a coordinator has confirmed that one answer about practice nights means, whoever gave it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="nights_answers")
    # Of the question and the answer, which can say why a child cannot come.
    digest = models.CharField(max_length=64)
    # The nights that cannot be attended. Monday is 0.
    nights_off = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "digest"], name="one_meaning_an_answer")]

    def __str__(self) -> str:
        return f"Answer {self.pk}"
