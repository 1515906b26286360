from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rosters.imports.forms import signature
from rosters.parsing.files.tables import read_table


def send(client, roster, text, **fields):
    """Post a file to the preview. Menus count only with the signature that the page would have sent."""
    if any(name.startswith(("column", "word", "weight", "answer", "keep")) for name in fields):
        fields["signature"] = signature(read_table(text))
    file = SimpleUploadedFile("export.csv", text.encode())
    fields = {name.replace("column_", "column-"): value for name, value in fields.items()}
    return client.post(reverse("imports:preview", args=[roster.pk]), {"file": file, **fields})


def bring_in(client, roster, text, **fields):
    response = send(client, roster, text, action="import", **fields)
    assert response.status_code == 302, response.context.get("refusal")
    return response


def listed(roster, *fields):
    return list(roster.players.listed().order_by("pk").values_list(*fields, flat=len(fields) == 1))
