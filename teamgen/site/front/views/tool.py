"""The front page and a roster's list, which are one tool: players go in, and one button makes teams."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rosters.common.errors import UserError
from rosters.examples import example_players
from rosters.forms import OptionsForm
from rosters.imports.pastes import Paste, add_paste, read_paste
from rosters.imports.single_line import add_line
from rosters.leagues.access import Audience, audience
from rosters.leagues.guests import guest_league, league_for_lists
from rosters.leagues.models import GUEST_LIFETIME
from rosters.lookups import roster_or_404
from rosters.models import Roster
from rosters.views.players import changed_table, table_as_asked
from rosters.web.requests import WebRequest
from teamgen.draws.making.views.teams import make_teams
from teamgen.site.front import lists
from teamgen.site.front.plan import plan_for
from teamgen.site.imports.views import preview_paste
from tryouts.models import Tryout


def _options(request: WebRequest, roster: Roster, *, is_sent: bool = True) -> OptionsForm:
    has_tryout = roster.pk is not None and Tryout.objects.filter(roster=roster).exists()
    sent = request.POST if is_sent and "split_by" in request.POST else None
    return OptionsForm(sent, instance=roster, has_tryout=has_tryout)


def _typed(request: WebRequest) -> str:
    return "\n".join(filter(str.strip, (request.POST.get(box, "") for box in ("paste", "line"))))


@audience(Audience.PUBLIC)
@require_safe
def front(request: WebRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("site:lists")
    league = guest_league(request)
    if last := league and league.rosters.order_by("opened_at").last():
        return redirect(last)
    return _empty_tool(request)


def _empty_tool(request: WebRequest) -> HttpResponse:
    options = OptionsForm(instance=Roster())
    context = {
        "options": options,
        "plan": plan_for(options, arriving=0),
        "examples": example_players(),
        "guest_days": GUEST_LIFETIME.days,
    }
    return render(request, "teamgen/site/front/front.html", context)


@audience(Audience.PUBLIC)
@require_http_methods(["GET", "POST"])
def new_list(request: WebRequest) -> HttpResponse:
    if request.method == "GET":
        return _empty_tool(request)
    with_examples = not _typed(request) and request.POST.get("action") != "import"
    roster = lists.start_list(league=league_for_lists(request), with_examples=with_examples)
    # The browser sends the same form on to the new list, so a reload does not make a second one.
    return redirect(roster, preserve_request=True)


def _roster_page(request: WebRequest, options: OptionsForm, paste: Paste, *, text: str) -> HttpResponse:
    roster = options.instance
    context = {
        "roster": roster,
        "options": options,
        "plan": plan_for(options, arriving=0),
        "table": table_as_asked(request, roster),
        "paste": paste,
        "text": text,
        "has_teams": roster.draws.ready().exists(),
        "guest_days": GUEST_LIFETIME.days,
    }
    return render(request, "teamgen/site/front/roster.html", context)


@audience(Audience.OWNER)
@require_http_methods(["GET", "POST"])
def roster_list(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    # A list's own page has saved each option as it changed, and the rest may be older than a teammate's.
    takes_options = "saves_options" not in request.POST or request.POST.get("action") == "make"
    options, text = _options(request, roster, is_sent=takes_options), _typed(request)
    if request.method == "GET":
        lists.note_opened(roster=roster)
        return _roster_page(request, options, Paste(""), text="")
    if options.is_valid():
        lists.save_options(options=options)
    elif options.is_bound:
        messages.error(request, options.first_error())
        return _roster_page(request, options, read_paste(text, roster=roster), text=text)

    paste = _add_typed(request, roster, text)
    if paste.needs_preview:
        return preview_paste(request, roster, text)
    has_unseen_repeats = bool(paste.repeats) and "repeats_seen" not in request.POST
    is_settled = not (paste.error or paste.faults or paste.removed or has_unseen_repeats)
    if is_settled and (onward := _onward(request, roster)):
        return onward
    if count := len(paste.players) + paste.brought_back:
        added = ngettext("Added %(count)d player.", "Added %(count)d players.", count)
        messages.success(request, added % {"count": count})
    if is_settled and not paste.notes:
        return redirect(roster.get_absolute_url() + ("?typing" if request.POST.get("line") else ""))
    return _roster_page(request, options, paste, text="" if is_settled else paste.left_over)


def _brings_back(request: WebRequest) -> bool | None:
    """None until the page has made the offer."""
    return "bring_back" in request.POST if "removed_seen" in request.POST else None


def _add_typed(request: WebRequest, roster: Roster, text: str) -> Paste:
    keep_both, bring_back = "keep_both" in request.POST, _brings_back(request)
    if text and text == request.POST.get("line"):
        try:
            return add_line(roster=roster, line=text, keep_both=keep_both, bring_back=bring_back)
        except UserError as error:
            return Paste(text, error=str(error))
    return add_paste(roster=roster, text=text, keep_both=keep_both, bring_back=bring_back)


def _onward(request: WebRequest, roster: Roster) -> HttpResponse | None:
    """Where the button that was pressed leads, if away from the list."""
    action = request.POST.get("action")
    if action == "import":
        return redirect("imports:start", roster.pk)
    try:
        return make_teams(request, roster) if action == "make" else None
    except UserError as error:
        messages.error(request, str(error))
        return None


@audience(Audience.OWNER)
@require_POST
def add_player(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    line, keep_both = request.POST.get("line", ""), "keep_both" in request.POST
    typed = add_line(roster=roster, line=line, keep_both=keep_both, bring_back=_brings_back(request))
    return changed_table(request, roster, typed=typed)


@audience(Audience.OWNER)
@require_POST
def options(request: WebRequest, roster_id: int) -> HttpResponse:
    form = _options(request, roster_or_404(request, roster_id))
    if form.is_valid():
        lists.save_options(options=form, changed=request.POST.get("changed", ""))
    elif form.errors:
        raise UserError(form.first_error())
    return HttpResponse(status=204)


def _plan(request: WebRequest, roster: Roster) -> HttpResponse:
    text, keep_both = request.POST.get("paste", ""), "keep_both" in request.POST
    # Checking the form puts the page's options on the roster, and they bear on how the paste is read.
    options = _options(request, roster)
    options.is_valid()
    paste = read_paste(text, roster=roster, keep_both=keep_both)
    rows = [*paste.players, *(row for row, _player in paste.removed)]
    context = {
        "roster": roster,
        "plan": plan_for(options, arriving=sum(row.playing for row in rows)),
        "paste": paste,
        "keep_both": keep_both,
        "declines_removed": _brings_back(request) is False,
        "is_live": True,
    }
    return render(request, "teamgen/site/front/_plan.html", context)


@audience(Audience.PUBLIC)
@require_POST
def plan_new(request: WebRequest) -> HttpResponse:
    return _plan(request, Roster())


@audience(Audience.OWNER)
@require_POST
def plan(request: WebRequest, roster_id: int) -> HttpResponse:
    return _plan(request, roster_or_404(request, roster_id))
