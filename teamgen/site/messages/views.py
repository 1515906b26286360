from collections.abc import Mapping

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from rosters.common.errors import UserError
from rosters.leagues.access import Audience, audience, author, league_or_404
from rosters.leagues.models import League
from rosters.leagues.passwords import can_send_mail
from rosters.web.addresses import opens_from_anywhere, site_address
from rosters.web.downloads import safe_name, spreadsheet
from rosters.web.forms import posted
from rosters.web.guards import lock_row
from rosters.web.requests import WebRequest
from rosters.web.responses import came_from, go_to
from teamgen.site.messages import outbox
from teamgen.site.messages.fields import usual_text
from teamgen.site.messages.forms import MessageForm, StepForm
from teamgen.site.messages.mailings import Mailing, make_missing_links
from teamgen.site.messages.record import note_told
from teamgen.site.messages.sender import start_sending
from teamgen.site.models import Message
from teamgen.site.overview.seasons import Season, season_or_404

PAGE = "teamgen/site/messages/write.html"


@audience(Audience.COORDINATOR)
@require_http_methods(["GET", "POST"])
def write(request: WebRequest, league_id: int, to: str) -> HttpResponse:
    season = season_or_404(request, league_id)
    last = season.league.messages.filter(audience=to).order_by("-pk").values("subject", "body").first()
    form = MessageForm(posted(request), audience=to, initial=last or usual_text(to))
    step, is_outdated = StepForm.read(request), False
    text = form.cleaned_data if form.is_valid() else form.initial
    mailing = _mailing(request, season, to, text)
    if form.is_valid() and step["action"] == "links":
        make_missing_links(mailing=mailing, author=author(request))
        mailing = _mailing(request, season, to, text)
    elif form.is_valid() and step["action"]:
        with transaction.atomic():
            # Locked before looking, so that of two tabs only one finds them untold.
            lock_row(season.league)
            is_outdated = step["seen"] != mailing.state
            response = None if is_outdated else _act(request, step["action"], mailing)
        if response:
            start_sending()
            return response
    start_sending()
    context = {
        "season": season,
        "to": to,
        "form": form,
        "mailing": mailing,
        "is_outdated": is_outdated,
        "is_narrowed": len(mailing.rosters) < len(season.rosters),
        "can_send": can_send_mail(),
        **_waiting(season.league),
        "opens_from_anywhere": opens_from_anywhere(mailing.site),
    }
    return render(request, PAGE, context)


@audience(Audience.COORDINATOR)
@require_GET
def progress(request: WebRequest, league_id: int) -> HttpResponse:
    league = league_or_404(request, league_id)
    start_sending()
    return render(request, f"{PAGE}#progress", {"league": league, "is_fragment": True, **_waiting(league)})


@audience(Audience.COORDINATOR)
@require_POST
def stop(request: WebRequest, league_id: int) -> HttpResponse:
    outbox.stop(league=league_or_404(request, league_id))
    messages.success(request, _("Stopped. Those who were not reached count as not told."))
    return redirect(came_from(request))


def _mailing(request: WebRequest, season: Season, to: str, text: Mapping[str, str]) -> Mailing:
    only = [roster for roster in season.rosters if str(roster.pk) == request.GET.get("division")]
    message = Message(league=season.league, audience=to, subject=text["subject"], body=text["body"])
    message.author = author(request)
    return Mailing(message, only or season.rosters, site_address(request), bool(text.get("to_everyone")))


def _act(request: WebRequest, action: str, mailing: Mailing) -> HttpResponse:
    if action in ("told", "told_the_rest"):
        notices = mailing.owed if action == "told" else mailing.without_an_address
        note_told(notices=notices)
        messages.success(request, _("%(count)d noted as told.") % {"count": len(notices)})
    elif mailing.lacking_a_link:
        raise UserError(_("Make the missing links first."))
    elif action != "send":
        name = safe_name(str(mailing.message.league), _("mail merge"))
        return spreadsheet(mailing.merge_rows(), sheet=_("Messages"), name=name, extension=action)
    elif not can_send_mail():
        raise UserError(_("This site is not set up to send mail. Download the mail-merge file instead."))
    elif count := len(mailing.letters):
        outbox.post(message=mailing.message, to=mailing.letters)
        done = ngettext("%(count)d message is in the outbox.", "%(count)d messages are in the outbox.", count)
        messages.success(request, done % {"count": count})
    return go_to(request, request.get_full_path())


def _waiting(league: League) -> dict[str, object]:
    waiting = outbox.waiting_letters().filter(team__roster__league=league)
    return {
        "waiting": waiting.count(),
        "delayed": waiting.exclude(error="").order_by("due_at").first(),
        "progress_address": reverse("messages:progress", args=[league.pk]),
        "stop_address": reverse("messages:stop", args=[league.pk]),
    }
