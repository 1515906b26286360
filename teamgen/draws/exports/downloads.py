import re

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from rosters.common.spreadsheets import CSV_TYPE, XLSX_TYPE
from teamgen.draws.exports.handout import Handout
from teamgen.draws.exports.picture import as_picture_data
from teamgen.draws.exports.spreadsheets import as_csv, as_xlsx
from teamgen.draws.exports.text import as_text

_NOT_IN_A_FILENAME = re.compile(r'[\x00-\x1f\\/:*?"<>|·.]')


def download(handout: Handout, extension: str) -> HttpResponse:
    name = filename(handout)
    match extension:
        case "csv":
            return attachment(as_csv(handout), CSV_TYPE, f"{name}.csv")
        case "xlsx":
            return attachment(as_xlsx(handout), XLSX_TYPE, f"{name}.xlsx")
        case "txt":
            return attachment(as_text(handout), "text/plain; charset=utf-8", f"{name}.txt")
        case "json":
            return HttpResponse(as_picture_data(handout, filename=f"{name}.png"), content_type="application/json")
    raise Http404


def filename(handout: Handout) -> str:
    """With no extension. One that holds ratings says so, since files get passed on."""
    teams = handout.teams[0].name if len(handout.teams) == 1 else _("teams")
    return safe_name(handout.division, teams, _("with ratings") if "rating" in handout.headers else "")


def safe_name(*parts: str) -> str:
    return " ".join(word for part in parts for word in _NOT_IN_A_FILENAME.sub(" ", part[:60]).split())


def attachment(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
