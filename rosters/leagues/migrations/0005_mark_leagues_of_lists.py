from typing import Any

from django.db import migrations
from django.db.models import Q


def mark_leagues_of_lists(apps: Any, _editor: Any) -> None:
    """Until now they were known by their name, which no release has translated."""
    leagues = apps.get_model("leagues", "League").objects
    leagues.filter(Q(name="My lists") | Q(guest_token__isnull=False)).update(only_holds_lists=True)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_only_holds_lists")]

    operations = [migrations.RunPython(mark_leagues_of_lists)]
