"""The coordinator's own exports: of a draw as it stands on the board, and of what families are shown."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from rosters.leagues.access import Audience, audience
from rosters.lookups import roster_or_404
from teamgen.draws.drafts import current_draft, latest_revision
from teamgen.draws.exports.downloads import attachment, download, filename
from teamgen.draws.exports.handout import Handout
from teamgen.draws.exports.offline import as_html_file
from teamgen.draws.exports.printing import print_context
from teamgen.draws.exports.registration import download_registration
from teamgen.draws.lookups import ready_draw_or_404
from teamgen.draws.models import Draw, Publication
from teamgen.draws.sharing.coach import coach_teams
from teamgen.draws.sharing.family import FamilyTeams, family_teams
from teamgen.draws.sharing.publishing import publication_of

VIEWS = {"family": _("Short names"), "names": _("Full names"), "coach": _("With ratings")}


@audience(Audience.OWNER)
@require_GET
def draw_file(request: HttpRequest, draw_id: int, view: str, extension: str) -> HttpResponse:
    return download(_handout(ready_draw_or_404(request, draw_id), view), extension)


@audience(Audience.OWNER)
@require_GET
def draw_print(request: HttpRequest, draw_id: int, view: str) -> HttpResponse:
    draw = ready_draw_or_404(request, draw_id)
    context = {"draw": draw, "views": VIEWS, "view": view, **print_context(request, _handout(draw, view))}
    return render(request, "teamgen/draws/exports/print.html", context)


@audience(Audience.OWNER)
@require_GET
def registration(request: HttpRequest, draw_id: int, extension: str) -> HttpResponse:
    return download_registration(latest_revision(ready_draw_or_404(request, draw_id)), extension)


@audience(Audience.OWNER)
@require_GET
def family_file(request: HttpRequest, roster_id: int, extension: str) -> HttpResponse:
    shown = _as_families_see_it(request, roster_id)
    if extension == "html":
        return attachment(as_html_file(shown), "text/html; charset=utf-8", f"{filename(shown.handout())}.html")
    return download(shown.handout(), extension)


@audience(Audience.OWNER)
@require_GET
def family_print(request: HttpRequest, roster_id: int) -> HttpResponse:
    handout = _as_families_see_it(request, roster_id).handout()
    return render(request, "teamgen/draws/exports/print.html", print_context(request, handout))


def _handout(draw: Draw, view: str) -> Handout:
    if view not in VIEWS:
        raise Http404
    unsaved = Publication(roster=draw.roster, revision=latest_revision(draw))
    return (coach_teams(unsaved) if view == "coach" else family_teams(unsaved, in_full=view == "names")).handout()


def _as_families_see_it(request: HttpRequest, roster_id: int) -> FamilyTeams:
    """The published teams, or the draft while there are none."""
    roster = roster_or_404(request, roster_id)
    if publication := publication_of(roster):
        return family_teams(publication)
    if draft := current_draft(roster):
        return family_teams(Publication(roster=roster, revision=draft))
    raise Http404
