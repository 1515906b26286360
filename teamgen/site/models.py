import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from rosters.leagues.models import League
from rosters.models import Coach, Player, Team


class Tally(models.Model):
    """How much of one allowance has been used. In the database, so that every server process counts together."""

    # A keyed hash, so that no e-mail or network address is stored.
    key = models.CharField(max_length=64, primary_key=True)
    used = models.BigIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A request that has been taken, kept for a few minutes so that a repeat of it is known."""

    # A keyed hash, so that nothing that was sent is stored.
    key = models.CharField(max_length=64, primary_key=True)
    # Empty until it has been answered.
    status = models.PositiveSmallIntegerField(null=True)
    location = models.TextField(blank=True)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Message(models.Model):
    """A text with fields, as a coordinator wrote it once for many families or coaches."""

    class Audience(models.TextChoices):
        FAMILIES = "families"
        COACHES = "coaches"

    league = models.ForeignKey(League, models.CASCADE, related_name="messages")
    audience = models.CharField(max_length=10, choices=Audience)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    # Replies go to them.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Message {self.pk}"


class Letter(models.Model):
    """That one family or coach is told of a team: first an entry in the outbox, and then the record of it.

    Its text is filled in as it is sent, so no name and no secret link is stored with it.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        # The mail server has taken it.
        SENT = "sent"
        # A coordinator has said that they told them.
        BY_HAND = "by_hand"
        FAILED = "failed"

    team = models.ForeignKey(Team, models.CASCADE, related_name="letters")
    # One of the two.
    player = models.ForeignKey(Player, models.CASCADE, related_name="letters", null=True, blank=True)
    coach = models.ForeignKey(Coach, models.CASCADE, related_name="letters", null=True, blank=True)
    message = models.ForeignKey(Message, models.CASCADE, related_name="letters", null=True, blank=True)
    # Empty for those told by hand.
    address = models.EmailField(blank=True)
    # A digest of what they are told, by which a later change shows.
    mark = models.CharField(max_length=64)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # Its Message-ID, the same at every try.
    key = models.UUIDField(default=uuid.uuid4)
    tries = models.PositiveSmallIntegerField(default=0)
    # Whoever takes it puts this off, so it comes round again if they die.
    due_at = models.DateTimeField(default=timezone.now)
    error = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["status", "due_at"], name="letters_due")]

    def __str__(self) -> str:
        return f"Letter {self.pk}"
