from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from rosters.web.downloads import attachment, safe_name
from teamgen.draws.exports.handout import Handout
from teamgen.draws.exports.picture import as_picture_data
from teamgen.draws.exports.spreadsheets import as_csv, as_xlsx
from teamgen.draws.exports.text import as_text


def download(handout: Handout, extension: str) -> HttpResponse:
    name = filename(handout)
    match extension:
        case "csv":
            return attachment(as_csv(handout), name=name, extension=extension)
        case "xlsx":
            return attachment(as_xlsx(handout), name=name, extension=extension)
        case "txt":
            return attachment(as_text(handout), name=name, extension=extension)
        case "json":
            return HttpResponse(as_picture_data(handout, filename=f"{name}.png"), content_type="application/json")
    raise Http404


def filename(handout: Handout) -> str:
    """With no extension. One that holds ratings says so, since files get passed on."""
    teams = handout.teams[0].name if len(handout.teams) == 1 else _("teams")
    return safe_name(handout.division, teams, _("with ratings") if "rating" in handout.headers else "")
