"""The score card on which a team's coach rates it at the season's end."""

from django.urls import reverse

from rosters.leagues.tokens import new_token
from rosters.models import Team
from tryouts.models import Assignment, Evaluator


def card_address(team: Team) -> str:
    """Empty unless the team is being rated."""
    open_parts = Assignment.objects.active().filter(evaluator__team=team, tryout__closed_at=None)
    token = open_parts.values_list("evaluator__token", flat=True).first()
    return reverse("phones:card", args=[token]) if token else ""


def lock_out(*, team: Team | None) -> None:
    """Whoever loses a coach link loses the card that it led to. The team's other links lead to the new one."""
    if team:
        Evaluator.objects.filter(team=team).exclude(token=None).update(token=new_token())
