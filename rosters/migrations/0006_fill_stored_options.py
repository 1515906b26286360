"""Gathers a roster's options, from their columns and from `more`, into one document."""

from typing import Any

from django.db import migrations

COLUMNS = [
    "split_by",
    "split_number",
    "use_gender",
    "use_role",
    "use_skill",
    "use_levels",
    "use_requests",
    "method",
    "seed",
    "lower_is_stronger",
    "missing",
    "rating_source",
]


def gather_options(apps: Any, _editor: Any) -> None:
    rosters = apps.get_model("rosters", "Roster").objects
    for row in list(rosters.values("pk", "more", *COLUMNS)):
        pk, more = row.pop("pk"), row.pop("more")
        rosters.filter(pk=pk).update(stored_options={**more, **row, "version": 2})


class Migration(migrations.Migration):
    dependencies = [("rosters", "0005_stored_options")]

    operations = [migrations.RunPython(gather_options)]
