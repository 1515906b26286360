from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from rosters.importing.names import fold
from rosters.leagues.access import Audience, audience
from tryouts.assignments import SCOPE_RELATIONS, Scope, scope_of
from tryouts.field.sheets import EVERYONE, SheetPlayer, criteria_in, players_in
from tryouts.field.views.pages import with_tryout
from tryouts.lookups import chosen_day
from tryouts.models import Criterion, Day, Tryout

ROWS_FOR_WALK_ONS = 4


@dataclass(frozen=True)
class PaperCard:
    evaluator: str
    criteria: list[Criterion]
    players: list[SheetPlayer]


def _paper_card(evaluator: str, scope: Scope, day: Day) -> PaperCard:
    criteria = criteria_in(scope, day)
    return PaperCard(evaluator, criteria, players_in(scope, day, criteria))


@audience(Audience.COORDINATOR)
@require_GET
@with_tryout
def paper_cards(request: HttpRequest, tryout: Tryout) -> HttpResponse:
    day, asked = chosen_day(request, tryout), request.GET.get("for", "")
    active = tryout.assignments.active().select_related("evaluator").prefetch_related(*SCOPE_RELATIONS)
    assignments = sorted(active, key=lambda assignment: fold(assignment.evaluator.name))
    chosen = [assignment for assignment in assignments if asked in ("each", str(assignment.pk))]
    cards = [_paper_card(assignment.evaluator.name, scope_of(assignment), day) for assignment in chosen]
    context = {
        "roster": tryout.roster,
        "tryout": tryout,
        "day": day,
        "days": list(tryout.days.all()),
        "assignments": assignments,
        "asked": asked,
        "cards": cards or [_paper_card("", EVERYONE, day)],
        "spare_rows": range(ROWS_FOR_WALK_ONS),
    }
    return render(request, "tryouts/field/paper_cards.html", context)
