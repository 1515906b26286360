"""Small pieces that every template may use without loading them."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rosters import namesakes
from rosters.common.numerals import figure, format_number, gap_figure
from rosters.details import Detail
from rosters.models import Player, Roster
from teamgen.draws.inputs.game_log import has_games
from teamgen.site.overview.seasons import Season

register = template.Library()
register.filter("told_apart", namesakes.told_apart)
register.filter("detail", namesakes.detail_of)
register.filter("has_games", has_games)
register.filter("figure", figure)
register.filter("gap_figure", gap_figure)
register.filter("number", format_number)


@register.filter
def all_told_apart(players: Iterable[Player], roster: Roster) -> str:
    return ", ".join(namesakes.told_apart(player, roster) for player in players)


@register.filter
def value_for(detail: Detail, player_id: int) -> str:
    return detail.values.get(player_id, "")


@register.filter
def season_page(of: Roster | Season, view: str) -> str:
    """The address of one of the league's pages, for this season or this roster's."""
    return (Season(of.league, of.season) if isinstance(of, Roster) else of).address(view)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("teamgen/site/icons.svg"), name
    )


@register.simple_tag
def qr_code(address: str, label: str) -> SafeString:
    import segno

    svg = segno.make_qr(address, error="m").svg_inline(svgclass="qr", light="#fff", omitsize=True)
    return format_html('<span class="qr-code" role="img" aria-label="{}">{}</span>', label, mark_safe(svg))


@register.simple_tag(takes_context=True)
def page_query(context: template.RequestContext, key: str, number: int) -> str:
    query = context.request.GET.copy()
    query[key] = str(number)
    return f"?{query.urlencode()}"
