from django.db import models

from teamgen.draws.models.revisions import Revision


class Inquiry(models.Model):
    """A question about a revision that takes further draws to answer. Pages wait for it by asking again."""

    class Kind(models.TextChoices):
        # Why the gap is not very even.
        CAUSES = "causes"
        # What granting a request would cost.
        COST = "cost"
        REPLAY = "replay"

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="inquiries")
    kind = models.CharField(max_length=10, choices=Kind)
    # For a cost, the request's place among the draw's requests.
    index = models.PositiveIntegerField(default=0)
    # Like the draw's own JSON, it knows players only by position.
    answer = models.JSONField(null=True, blank=True)
    failed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["revision", "kind", "index"], name="one_inquiry_a_question")]

    def __str__(self) -> str:
        return f"{self.revision}, {self.kind}"

    @property
    def is_open(self) -> bool:
        return self.answer is None and not self.failed
