from django.db import models


class Coach(models.Model):
    """A person whom families can ask for. One who has no team is kept for as long as a request refers to them."""

    roster = models.ForeignKey("rosters.Roster", models.CASCADE, related_name="coaches")
    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name
