"""Making and changing share links."""

from collections.abc import Sequence
from datetime import date, datetime, time

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from rosters.leagues.models import User
from rosters.models import Roster, Team
from rosters.parsing.columns.meanings import Meaning
from rosters.web.guards import lock_row
from teamgen.draws.models import Publication, Revision, ShareLink
from teamgen.draws.publications import publish
from tryouts.reviews.cards import lock_out

# Columns that hold rules, requests or ratings are never offered.
_MAY_HOLD_CONTACTS = (Meaning.OTHER, Meaning.HOUSEHOLD)


def links_of(roster: Roster) -> QuerySet[ShareLink]:
    """The roster's own links, and those to its league's page."""
    return ShareLink.objects.filter(Q(roster=roster) | Q(league_id=roster.league_id)).select_related("team__coach")


def contact_headers(roster: Roster) -> list[str]:
    return [column["header"] for column in roster.columns if column["meaning"] in _MAY_HOLD_CONTACTS]


@transaction.atomic
def make_family_link(*, revision: Revision, author: User | None) -> ShareLink:
    _publish_if_first(revision, author)
    return _live_or_new(kind=ShareLink.Kind.FAMILY, roster_id=revision.draw.roster_id)


@transaction.atomic
def make_league_link(*, revision: Revision, author: User | None) -> ShareLink:
    _publish_if_first(revision, author)
    return _live_or_new(kind=ShareLink.Kind.LEAGUE, league_id=revision.draw.roster.league_id)


@transaction.atomic
def make_coach_links(
    *, revision: Revision, teams: Sequence[Team | None], contact_columns: Sequence[str] = (), author: User | None
) -> list[ShareLink]:
    """A link for each of `teams`, where None stands for all teams at once."""
    for team in teams:
        _check_contacts(team, contact_columns)
    _publish_if_first(revision, author)
    roster_id, columns = revision.draw.roster_id, list(contact_columns)
    return [
        _live_or_new(kind=ShareLink.Kind.COACH, roster_id=roster_id, team=team, contact_columns=columns)
        for team in teams
    ]


def change_link(
    *, link: ShareLink, last_day: date | None, team: Team | None = None, contact_columns: Sequence[str] = ()
) -> None:
    _check_contacts(team, contact_columns)
    if link.team != team:
        lock_out(team=link.team)
    link.ends_at = timezone.make_aware(datetime.combine(last_day, time.max)) if last_day else None
    link.team, link.contact_columns = team, list(contact_columns)
    link.save(update_fields=["ends_at", "team", "contact_columns"])


@transaction.atomic
def revoke_link(*, link: ShareLink) -> None:
    lock_out(team=link.team)
    link.delete()


def _check_contacts(team: Team | None, contact_columns: Sequence[str]) -> None:
    if team is None and contact_columns:
        raise UserError(_("Only a link to one team can carry contact details. Choose a team, or untick the columns."))


def _publish_if_first(revision: Revision, author: User | None) -> None:
    # Locked, so that two clicks at once do not both find that there is no link yet.
    lock_row(revision.draw.roster.league)
    if not Publication.objects.filter(roster_id=revision.draw.roster_id).exists():
        publish(revision=revision, author=author)


def _live_or_new(**fields: object) -> ShareLink:
    """A second click makes no second link."""
    return ShareLink.objects.live().filter(**fields).first() or ShareLink.objects.create(**fields)
