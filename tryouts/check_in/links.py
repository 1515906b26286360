"""The secret link for a volunteer at the check-in table."""

from rosters.leagues.tokens import new_token
from tryouts.models import TableLink, Tryout


def make_link(*, tryout: Tryout) -> TableLink:
    """One that is there already stays, since it may be on a phone."""
    return TableLink.objects.get_or_create(tryout=tryout)[0]


def replace_link(*, tryout: Tryout) -> TableLink:
    return TableLink.objects.update_or_create(tryout=tryout, defaults={"token": new_token()})[0]


def revoke_link(*, tryout: Tryout) -> None:
    TableLink.objects.filter(tryout=tryout).delete()


def tryout_opened_by(token: str) -> Tryout | None:
    return Tryout.objects.select_related("roster").filter(table_link__token=token).first()
