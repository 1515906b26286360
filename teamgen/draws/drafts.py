"""Which line-ups a coordinator is working on."""

from django.utils import timezone

from rosters.models import Roster
from teamgen.draws.models import Draw, Revision


def current_draw(roster: Roster) -> Draw | None:
    return roster.draws.ready().order_by("-chosen_at", "-pk").first()


def latest_revision(draw: Draw) -> Revision:
    return draw.revisions.latest("number")


def current_draft(roster: Roster) -> Revision | None:
    draw = current_draw(roster)
    return latest_revision(draw) if draw else None


def choose_draw(*, draw: Draw) -> None:
    """Make an earlier draw the roster's draft again."""
    draw.chosen_at = timezone.now()
    draw.save(update_fields=["chosen_at"])
