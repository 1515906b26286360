from django.db import models


class Tally(models.Model):
    """How much of one allowance has been used. In the database, so that every server process counts together."""

    # A keyed hash, so that no e-mail or network address is stored.
    key = models.CharField(max_length=64, primary_key=True)
    used = models.BigIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
