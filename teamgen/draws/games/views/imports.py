from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from rosters.common.errors import UserError
from rosters.common.limits import MAX_BYTES
from rosters.leagues.access import Audience, audience
from rosters.lookups import roster_or_404
from rosters.web.forms import first_error, posted
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from rosters.web.throttles import Throttle
from teamgen.draws.games import imports
from teamgen.draws.games.forms import BatchForm, ImportForm

PAGE = "teamgen/draws/games/import.html"


@audience(Audience.OWNER)
@require_http_methods(["GET", "POST"])
def page(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    form = ImportForm(posted(request), request.FILES or None)
    context = {"roster": roster, "form": form, "batches": imports.batches_of(roster)}
    try:
        if form.is_valid():
            sent = form.cleaned_data
            source = sent["file"].read(MAX_BYTES + 1) if sent["file"] else sent["text"]
            file = imports.read_file(roster, source, day_first=form.day_first, encoding=sent["encoding"])
            preview = imports.Preview(roster, file, request.POST)
            notes = [note.render(_) for note in file.notes]
            context |= {"questions": preview.questions, "preview": preview, "notes": notes}
            if sent["seen"]:
                counts = imports.import_games(roster=roster, file=file, answers=request.POST, seen=sent["seen"])
                messages.success(request, _summary(*counts))
                return go_to(request, "games:home", roster.pk)
        elif form.is_bound:
            raise UserError(first_error(form))
    except UserError as error:
        context["problems"] = str(error).splitlines()
    # With htmx only the preview is swapped in, so the chosen file stays chosen.
    return render(request, f"{PAGE}#preview" if request.htmx else PAGE, context)


@audience(Audience.OWNER)
@Throttle(allowed_when_full=True)
@require_POST
def take_back(request: WebRequest, roster_id: int) -> HttpResponse:
    roster = roster_or_404(request, roster_id)
    imports.take_back(roster=roster, **BatchForm.read(request))
    messages.success(request, _("That import's games are gone. Any players that it added are still in the list."))
    return go_to(request, "games:import", roster.pk)


def _summary(added: int, deleted: int) -> str:
    sentences = [ngettext("Imported %(count)d game.", "Imported %(count)d games.", added) % {"count": added}]
    if deleted:
        sentences.append(ngettext("Deleted %(count)d game.", "Deleted %(count)d games.", deleted) % {"count": deleted})
    return " ".join(sentences)
