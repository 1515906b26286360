"""Whoever is on a published team keeps their place when the roster is given a largest team size."""

from typing import Any

from django.db import migrations

NOT_PLACED = 9999


def hold_places(apps: Any, _editor: Any) -> None:
    drawn, players = apps.get_model("draws", "DrawPlayer").objects, apps.get_model("rosters", "Player").objects
    published = apps.get_model("draws", "Publication").objects.values_list("revision__draw", "revision__assignment")
    for draw, assignment in list(published):
        seats = drawn.filter(draw=draw).exclude(player=None).values_list("player", "position")
        players.filter(pk__in=[pk for pk, at in seats if assignment[at] != NOT_PLACED]).update(holds_place=True)


class Migration(migrations.Migration):
    dependencies = [("draws", "0007_tiers"), ("rosters", "0009_practices_and_waiting")]

    operations = [migrations.RunPython(hold_places)]
