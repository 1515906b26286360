from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from rosters.common.text import fold
from rosters.leagues.access import Audience, audience
from rosters.web.requests import WebRequest
from tryouts.lookups import chosen_day, with_tryout
from tryouts.models import Criterion, Day, Tryout
from tryouts.phones.snapshot import EVERYONE, SheetPlayer, criteria_in, players_in
from tryouts.scores.scope import SCOPE_RELATIONS, Scope, scope_of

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
def paper_cards(request: WebRequest, tryout: Tryout) -> HttpResponse:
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
    return render(request, "tryouts/paper/cards.html", context)
