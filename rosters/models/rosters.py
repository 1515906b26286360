from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rosters.leagues.models import League
from rosters.models.coaches import Coach


class Roster(models.Model):
    """The players to be split, and the options that their next draw starts from."""

    class SplitBy(models.TextChoices):
        TEAMS = "teams", _("Number of teams")
        SIZE = "size", _("Players per team")

    class Method(models.TextChoices):
        FAIREST = "fairest", _("Fairest")
        TRYOUT = "tryout", _("Tryout method")
        SNAKE = "snake", _("Snake draft")
        RANDOM = "random", _("Random")

    class Missing(models.TextChoices):
        USUAL = "", _("As the method usually does")
        MEDIAN = "median", _("The median of the rest")
        MEAN = "mean", _("The mean of the rest")

    class RatingSource(models.TextChoices):
        TYPED = "typed", _("The ratings in the list")
        TRYOUT = "tryout", _("The tryout's ratings")

    league = models.ForeignKey(League, models.CASCADE, related_name="rosters")
    name = models.CharField(_("name"), max_length=100)
    season = models.CharField(_("season"), max_length=50, blank=True)
    # What the registration file calls this roster, so that renaming it does not stop a newer export from finding it.
    division = models.CharField(max_length=100, blank=True)
    # The kept columns of the imported file, in its order: [{"header": ..., "meaning": ...}].
    columns = models.JSONField(default=list, blank=True)

    split_by = models.CharField(max_length=10, choices=SplitBy, default=SplitBy.TEAMS)
    split_number = models.PositiveSmallIntegerField(default=2)
    use_gender = models.BooleanField(_("Gender"), default=True)
    use_role = models.BooleanField(_("Role"), default=True)
    use_skill = models.BooleanField(_("Skill"), default=True)
    use_levels = models.BooleanField(_("Spread the strongest and the weakest"), default=True)
    use_requests = models.BooleanField(_("Grant friend requests"), default=True)
    method = models.CharField(_("method"), max_length=10, choices=Method, default=Method.FAIREST)
    seed = models.CharField(_("seed"), max_length=100, blank=True)
    lower_is_stronger = models.BooleanField(_("A lower rating is stronger"), default=False)
    missing = models.CharField(_("a missing rating counts as"), max_length=10, choices=Missing, blank=True)
    rating_source = models.CharField(max_length=10, choices=RatingSource, default=RatingSource.TYPED)
    # The options folded under "More", which only the draws app reads.
    more = models.JSONField(default=dict, blank=True)

    # What families are shown. These are set before the teams are published, and outlast taking them down.
    full_names = models.BooleanField(default=False)
    show_coaches = models.BooleanField(default=False)
    on_league_page = models.BooleanField(default=True)

    created_at = models.DateTimeField(default=timezone.now)
    opened_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.name} · {self.season}" if self.season else self.name

    def get_absolute_url(self) -> str:
        return reverse("site:roster", args=[self.pk])

    def team_count(self, playing: int) -> int:
        if self.split_by == self.SplitBy.TEAMS:
            return self.split_number
        return -(-playing // self.split_number)


class Team(models.Model):
    """Rows outlast a lower team count, so that names, coaches and links come back with a higher one."""

    class Colour(models.TextChoices):
        BLUE = "blue", _("Blue")
        RED = "red", _("Red")
        GREEN = "green", _("Green")
        ORANGE = "orange", _("Orange")
        PURPLE = "purple", _("Purple")
        TEAL = "teal", _("Teal")
        PINK = "pink", _("Pink")
        YELLOW = "yellow", _("Yellow")
        NAVY = "navy", _("Navy")
        MAROON = "maroon", _("Maroon")
        LIME = "lime", _("Lime")
        SKY = "sky", _("Sky blue")
        GREY = "grey", _("Grey")
        BLACK = "black", _("Black")
        WHITE = "white", _("White")

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="teams")
    # From 0, as the engine counts.
    position = models.PositiveSmallIntegerField()
    name = models.CharField(_("team name"), max_length=60, blank=True)
    colour = models.CharField(_("colour"), max_length=10, choices=Colour)
    coach = models.ForeignKey(Coach, models.SET_NULL, related_name="teams", null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["roster", "position"], name="one_team_a_position")]

    def __str__(self) -> str:
        return self.name or gettext("Team %(number)d") % {"number": self.position + 1}

    @property
    def coach_name(self) -> str:
        return self.coach.name if self.coach else ""
