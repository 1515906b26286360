"""Lifts the options that were under `more` to stand beside the others, as they do on a roster."""

from typing import Any

from django.db import migrations


def flatten_options(apps: Any, _editor: Any) -> None:
    draws = apps.get_model("draws", "Draw").objects
    for pk, options in list(draws.values_list("pk", "stored_options")):
        more = options.pop("more", {})
        draws.filter(pk=pk).update(stored_options={**more, **options, "version": 2})


class Migration(migrations.Migration):
    dependencies = [("draws", "0005_stored_options")]

    operations = [migrations.RunPython(flatten_options)]
