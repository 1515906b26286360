"""A coordinator's own rating for a player, in place of what the cards give."""

from decimal import ROUND_HALF_UP, Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from rosters.leagues.errors import UserError
from rosters.leagues.models import User
from rosters.leagues.text import checked_text
from rosters.models import Player
from tryouts.models import Override, Tryout
from tryouts.results.standings import Results

REASON_LENGTH = 300


def override_rating(*, tryout: Tryout, player: Player, rating: Decimal, reason: str, author: User | None) -> Override:
    if not 0 <= rating <= 100:
        raise UserError(_("A tryout’s ratings run from 0 to 100."))
    return tryout.overrides.create(
        player=player,
        rating=rating.quantize(Decimal("0.1"), ROUND_HALF_UP),
        reason=checked_text(reason, what=_("The reason"), limit=REASON_LENGTH, required=True),
        author=author,
    )


def lift_override(*, tryout: Tryout, player: Player, author: User | None) -> None:
    tryout.overrides.create(player=player, rating=None, author=author)


def with_only_last_season(results: Results) -> list[Player]:
    """Those with no rating from this tryout, but one from the last."""
    standings = results.standings.values()
    return [each.player for each in standings if not each.scored and each.player.previous_rating is not None]


def last_season_reason() -> str:
    return _("Not scored, so last season’s rating")


@transaction.atomic
def use_last_season(*, tryout: Tryout, author: User | None) -> int:
    reason = last_season_reason()
    overrides = [
        Override(tryout=tryout, player=player, rating=player.previous_rating, reason=reason, author=author)
        for player in with_only_last_season(Results(tryout))
    ]
    return len(Override.objects.bulk_create(overrides))
