from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rosters.common.spreadsheets import CSV_TYPE, XLSX_TYPE, Rows, csv_bytes, xlsx_bytes
from rosters.models import Roster


def spreadsheet(rows: Rows, *, roster: Roster, title: str, extension: str) -> HttpResponse:
    if extension == "csv":
        response = HttpResponse(csv_bytes(rows), content_type=CSV_TYPE)
    elif extension == "xlsx":
        response = HttpResponse(xlsx_bytes([(title, rows)]), content_type=XLSX_TYPE)
    else:
        raise Http404
    name = f"{slugify(f'{roster} {title}', allow_unicode=True)}.{extension}"
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=name) or "attachment"
    return response
