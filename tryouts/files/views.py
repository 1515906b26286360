from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from rosters.common.errors import UserError
from rosters.common.limits import MAX_BYTES
from rosters.leagues.access import Audience, audience, coordinator
from rosters.web.downloads import spreadsheet
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from tryouts.files.card_export import card_rows
from tryouts.files.card_import import import_cards
from tryouts.files.forms import ImportForm
from tryouts.lookups import tryout_or_404
from tryouts.results.standings import Results


@audience(Audience.COORDINATOR)
@require_GET
def download_cards(request: WebRequest, roster_id: int, extension: str) -> HttpResponse:
    tryout = tryout_or_404(request, roster_id)
    title = _("Cards")
    name = slugify(f"{tryout.roster} {title}", allow_unicode=True)
    return spreadsheet(card_rows(Results(tryout)), sheet=title, name=name, extension=extension)


@audience(Audience.COORDINATOR)
@require_http_methods(["GET", "POST"])
def card_files(request: WebRequest, roster_id: int) -> HttpResponse:
    tryout = tryout_or_404(request, roster_id)
    form = ImportForm(request.POST or None, request.FILES or None, tryout=tryout)
    problems = []
    if form.is_valid():
        content = form.cleaned_data["file"].read(MAX_BYTES + 1)
        try:
            imported = import_cards(tryout=tryout, content=content, choices=form.choices(), author=coordinator(request))
        except UserError as error:
            problems = str(error).splitlines()
        else:
            summary = _("Scores and notes imported: %(written)d. Here already: %(unchanged)d.") % vars(imported)
            messages.success(request, " ".join([summary, *imported.notes]))
            return go_to(request, "tryouts:results", roster_id)
    elif form.is_bound:
        problems = [f"{field.label}: {field.errors[0]}" for field in form if field.errors]
    # With htmx only the problems are swapped in, so the chosen file stays chosen.
    template = "tryouts/files/files.html#problems" if request.htmx else "tryouts/files/files.html"
    return render(request, template, {"roster": tryout.roster, "form": form, "problems": problems})
