from datetime import timedelta
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rosters.leagues.tokens import new_token

# Also the longest that browsers keep a cookie.
GUEST_LIFETIME = timedelta(days=400)
INVITATION_LIFETIME = timedelta(days=14)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").strip().lower())


class User(AbstractBaseUser):
    """A coordinator."""

    email = models.EmailField(_("e-mail address"), unique=True)
    name = models.CharField(_("your name"), max_length=100)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name


class League(models.Model):
    name = models.CharField(_("league name"), max_length=100)
    members = models.ManyToManyField(User, related_name="leagues", blank=True)
    # Only a guest's league has one: it is the cookie's value and the private link's secret.
    guest_token = models.CharField(max_length=64, unique=True, null=True, blank=True)
    # Made for quick lists, and not yet given a name by a person.
    only_holds_lists = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(default=timezone.now)
    # Counts them, so that what was read before one is not stored after it.
    erasures = models.PositiveIntegerField(default=0)
    # The day on which ages are counted. Without one, it is today.
    cut_off = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:league", args=[self.pk])

    @property
    def is_guest(self) -> bool:
        return self.guest_token is not None


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        return self.filter(created_at__gt=timezone.now() - INVITATION_LIFETIME)


class Invitation(models.Model):
    """A link that lets one person in, and is deleted when used. Without a league, it makes the first account."""

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations", null=True, blank=True)
    token = models.CharField(max_length=64, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:join", args=[self.token])


class Job(models.Model):
    """A place in the line for long work. Only `rosters.jobs` reads or writes these."""

    # The dotted path of the function that does it, and the id that it is given.
    task = models.CharField(max_length=200, blank=True)
    subject = models.BigIntegerField()
    # A league's id. It is no key, so that a deleted league's work counts until it has stopped.
    owner = models.BigIntegerField()
    is_guests = models.BooleanField()
    turn = models.BigIntegerField()
    is_running = models.BooleanField(default=False)
    # When whoever is doing it, or waiting to, last gave a sign.
    heard_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Job {self.pk}"
