"""Figures as the board prints them."""

from decimal import ROUND_HALF_UP, Decimal

from django.utils.translation import gettext as _

from teamgen.balancing import Verdict
from teamgen.draws.wording.phrases import figure

TONES = {Verdict.VERY_EVEN: "good", Verdict.FAIRLY_EVEN: "warn", Verdict.UNEVEN: "bad", None: ""}


def shown(value: Decimal | float | None) -> str:
    return "" if value is None else figure(value)


def in_a_column(value: Decimal | float | None, places: int = 2) -> str:
    """With trailing zeros, so that decimal points line up."""
    if value is None or 0 < abs(float(value)) < 0.01:
        return shown(value)
    return f"{Decimal(str(value)).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):f}"


def so_many_of(some: int, everyone: int) -> str:
    return _("%(some)d of %(all)d") % {"some": some, "all": everyone}
