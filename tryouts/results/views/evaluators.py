from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from rosters.leagues.access import Audience, audience
from rosters.web.requests import WebRequest
from tryouts.lookups import assignment_or_404, tryout_or_404
from tryouts.results import evaluators
from tryouts.results.forms import CorrectionForm, LeftOutForm
from tryouts.results.standings import Results


@audience(Audience.COORDINATOR)
@require_GET
def report(request: WebRequest, roster_id: int) -> HttpResponse:
    tryout = tryout_or_404(request, roster_id)
    results = Results(tryout)
    comparisons = evaluators.comparisons(results)
    context = {
        "roster": tryout.roster,
        "tryout": tryout,
        "results": results,
        "evaluators": evaluators.evaluator_rows(results),
        "comparisons": comparisons,
        "most_points": max((abs(row.change) for row in comparisons), default=0),
        "most_places": max((row.places_moved for row in comparisons), default=0),
        "groups": evaluators.groups_apart(results),
    }
    return render(request, "tryouts/results/evaluators.html", context)


@audience(Audience.COORDINATOR)
@require_POST
def correct(request: WebRequest, roster_id: int) -> HttpResponse:
    tryout = tryout_or_404(request, roster_id)
    evaluators.set_correction(tryout=tryout, correct=CorrectionForm.read(request)["correct"] == "yes")
    corrected = _("The ratings are now corrected for harsh and lenient evaluators.")
    messages.success(request, corrected if tryout.correct_evaluators else _("The ratings are plain averages again."))
    return redirect("tryouts:evaluator_report", roster_id)


@audience(Audience.COORDINATOR)
@require_POST
def leave_out(request: WebRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_or_404(request, assignment_id)
    evaluators.set_left_out(assignment=assignment, left_out=LeftOutForm.read(request)["left_out"] == "yes")
    done = _("%(name)s is left out. Their cards are kept.") if assignment.left_out else _("%(name)s counts again.")
    messages.success(request, done % {"name": assignment.evaluator})
    return redirect("tryouts:evaluator_report", assignment.tryout.roster_id)
