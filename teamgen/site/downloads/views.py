from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from rosters.leagues.access import Audience, audience, league_or_404
from teamgen.draws.exports.downloads import attachment
from teamgen.site.downloads.league import file_name, league_archive


@audience(Audience.COORDINATOR)
@require_GET
def download_league(request: HttpRequest, league_id: int) -> HttpResponse:
    league = league_or_404(request, league_id)
    name = f"{file_name(league, 'league')}-{timezone.localdate()}.zip"
    return attachment(league_archive(league), "application/zip", name)
