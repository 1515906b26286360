from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from rosters.leagues.access import Audience, audience
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from tryouts.lookups import tryout_or_404
from tryouts.results import look_again
from tryouts.results.forms import PhonesForm
from tryouts.results.lines import Lines
from tryouts.results.lines_chart import charts_of
from tryouts.results.standings import Results


def context_of(results: Results) -> dict[str, object]:
    lines = Lines(results)
    if not lines.ratings:
        return {}
    return {"lines": lines, "charts": charts_of(lines), "next_day": look_again.next_day(results.tryout)}


@audience(Audience.COORDINATOR)
@require_GET
def section(request: WebRequest, roster_id: int) -> HttpResponse:
    """Results asks this again and again while cards arrive."""
    tryout = tryout_or_404(request, roster_id)
    context = {"roster": tryout.roster, "tryout": tryout, **context_of(Results(tryout))}
    return render(request, "tryouts/results/_close_calls.html", context)


@audience(Audience.COORDINATOR)
@require_POST
def on_phones(request: WebRequest, roster_id: int) -> HttpResponse:
    tryout, is_on = tryout_or_404(request, roster_id), not PhonesForm.read(request)["stop"]
    look_again.show_on_phones(tryout=tryout, is_on=is_on)
    return go_to(request, reverse("tryouts:results", args=[roster_id], fragment="look-again"))


@audience(Audience.COORDINATOR)
@require_POST
def as_group(request: WebRequest, roster_id: int) -> HttpResponse:
    group = look_again.make_group(tryout=tryout_or_404(request, roster_id))
    message = _(
        "They are now the group “%(group)s” on %(day)s. "
        "That day is off the families’ link, where its times would show who is in this group."
    )
    messages.success(request, message % {"group": group, "day": group.day})
    return go_to(request, reverse("tryouts:groups", args=[roster_id], query={"day": group.day_id}))
