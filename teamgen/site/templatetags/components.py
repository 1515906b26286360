"""Small pieces that every template may use without loading them."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rosters import namesakes
from rosters.models import Player, Roster

register = template.Library()
register.filter("told_apart", namesakes.told_apart)
register.filter("detail", namesakes.detail_of)


@register.filter
def all_told_apart(players: Iterable[Player], roster: Roster) -> str:
    return ", ".join(namesakes.told_apart(player, roster) for player in players)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("teamgen/site/icons.svg"), name
    )


@register.filter
def figure(value: Decimal | Fraction | float | None, places: int = 4) -> str:
    """A number rounded half up to at most `places` decimals, with no trailing zeros."""
    if value is None:
        return ""
    exact = Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else Decimal(str(value))
    rounded = exact.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{rounded.normalize():f}" if rounded else "0"


@register.simple_tag
def qr_code(address: str, label: str) -> SafeString:
    import segno

    rows = list(segno.make_qr(address, error="m").matrix_iter(border=4))
    modules = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return format_html(
        '<svg class="qr" role="img" aria-label="{label}" viewBox="0 0 {side} {side}" shape-rendering="crispEdges">'
        '<path fill="#fff" d="M0 0h{side}v{side}H0z"/><path fill="#000" d="{modules}"/></svg>',
        label=label,
        side=len(rows),
        modules=modules,
    )


@register.simple_tag(takes_context=True)
def page_query(context: template.RequestContext, key: str, number: int) -> str:
    query = context.request.GET.copy()
    query[key] = str(number)
    return f"?{query.urlencode()}"
