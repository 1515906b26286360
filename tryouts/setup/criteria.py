"""Changes to criteria. None of them touches a score: ratings are worked out afresh each time."""

from django.db import transaction
from django.utils.translation import gettext as _

from rosters.importing.names import fold, tidy
from rosters.leagues.errors import UserError
from rosters.leagues.text import checked_text
from tryouts.models import Criterion
from tryouts.rating.columns import OWN_HEADERS
from tryouts.rating.sheet import MAX_CRITERIA


@transaction.atomic
def save_criterion(*, criterion: Criterion) -> Criterion:
    criterion.name = checked_text(tidy(criterion.name), what=_("A criterion's name"), limit=60, required=True)
    criterion.role = tidy(criterion.role)
    others = list(criterion.tryout.criteria.active().exclude(pk=criterion.pk or 0))
    name = fold(criterion.name)
    if name in OWN_HEADERS:
        raise UserError(_("“%(name)s” is a column of every score file. Choose another name.") % {"name": criterion})
    if any(fold(other.name) == name for other in others):
        raise UserError(_("There is a criterion called “%(name)s” already.") % {"name": criterion})
    if len(others) >= MAX_CRITERIA:
        raise UserError(_("A tryout can have up to %(limit)d criteria.") % {"limit": MAX_CRITERIA})
    if criterion.pk is None or criterion.archived:
        criterion.position = max((other.position + 1 for other in others), default=0)
    criterion.archived = False
    criterion.save()
    return criterion


def set_weight(*, criterion: Criterion, weight: int) -> None:
    criterion.weight = weight
    criterion.save(update_fields=["weight"])


def archive_criterion(*, criterion: Criterion) -> None:
    """Its scores stay, and count again once `save_criterion` brings it back."""
    criterion.archived = True
    criterion.save(update_fields=["archived"])


@transaction.atomic
def move_criterion(*, criterion: Criterion, by: int) -> None:
    in_order = list(criterion.tryout.criteria.active())
    if criterion not in in_order:
        return
    place = in_order.index(criterion)
    in_order.insert(max(place + by, 0), in_order.pop(place))
    for position, each in enumerate(in_order):
        each.position = position
    Criterion.objects.bulk_update(in_order, ["position"])
