"""Which revision a roster's links show."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rosters.leagues.models import User
from rosters.models import Roster
from teamgen.draws.models import Publication, Revision


def publications() -> QuerySet[Publication]:
    """A family page needs none of the draw's frozen input, which is loaded only if it is read."""
    related = Publication.objects.select_related("roster__league", "revision__draw", "previous")
    return related.defer("revision__draw__setup", "revision__draw__task", "revision__draw__digests")


def publication_of(roster: Roster) -> Publication | None:
    return publications().filter(roster=roster).first()


def published_revision(roster: Roster) -> Revision | None:
    publication = publication_of(roster)
    return publication.revision if publication else None


def same_line_ups(one: Revision, other: Revision) -> bool:
    """A move and its undo make two revisions and change nothing."""
    return one.draw_id == other.draw_id and one.assignment == other.assignment


@transaction.atomic
def publish(*, revision: Revision, author: User | None) -> Publication:
    publication, is_new = Publication.objects.select_for_update().get_or_create(
        roster_id=revision.draw.roster_id, defaults={"revision": revision, "published_by": author}
    )
    if not is_new and not same_line_ups(publication.revision, revision):
        publication.previous, publication.revision = publication.revision, revision
        publication.published_by, publication.published_at = author, timezone.now()
        publication.save(update_fields=["previous", "revision", "published_by", "published_at"])
    return publication


def choose_what_families_see(*, roster: Roster, full_names: bool, show_coaches: bool, on_league_page: bool) -> None:
    Publication.objects.filter(roster=roster).update(
        full_names=full_names, show_coaches=show_coaches, on_league_page=on_league_page
    )


def unpublish(*, roster: Roster) -> None:
    """The links stay, and say that there are no teams yet."""
    Publication.objects.filter(roster=roster).delete()
