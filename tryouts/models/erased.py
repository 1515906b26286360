from django.db import models
from django.utils import timezone

from tryouts.models.tryouts import Tryout


class ErasedName(models.Model):
    """One way to write an erased child's name, as `tryouts.scores.erased_names` digests it."""

    tryout = models.ForeignKey(Tryout, models.CASCADE, related_name="erased_names")
    digest = models.CharField(max_length=32)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Erased name {self.pk}"
