"""All of a league's data as one zip: a workbook for each roster to read, and every table for a program."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import slugify

from rosters.common.spreadsheets import xlsx_bytes
from rosters.leagues.models import League
from teamgen.site.backups.archive import as_json
from teamgen.site.backups.backup import one_moment
from teamgen.site.downloads.ownership import league_models, rows_of
from teamgen.site.downloads.workbook import sheets_of

FORMAT = 2


def file_name(title: object, fallback: str) -> str:
    return slugify(str(title), allow_unicode=True)[:60] or fallback


def league_archive(league: League) -> bytes:
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive, one_moment():
        archive.writestr("README.txt", render_to_string("teamgen/site/downloads/readme.txt", {"league": league}))
        for roster in league.rosters.order_by("pk"):
            archive.writestr(f"{file_name(roster, 'roster')}-{roster.pk}.xlsx", xlsx_bytes(sheets_of(roster)))
        archive.writestr("league.json", as_json({"format": FORMAT, "made_at": timezone.now(), **_tables(league)}))
    return output.getvalue()


def _tables(league: League) -> dict[str, object]:
    tables: dict[str, object] = {"leagues.user": list(league.members.order_by("pk").values("id", "name", "email"))}
    for model in league_models():
        # A download gets passed around, and must not open the site.
        # A shortlist is its coach's own.
        fields = (field for field in model._meta.concrete_fields if not field.name.endswith(("token", "shortlist")))
        columns = [field.attname for field in fields]
        tables[model._meta.label_lower] = list(rows_of(league, model).values(*columns))
    return {"tables": tables}
