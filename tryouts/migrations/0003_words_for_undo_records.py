"""Rewrites undo records, which named models and columns, in the lasting words of `fixes.stored_rows`."""

from typing import Any

from django.db import migrations

KINDS = {
    "rosters.Player": "player",
    "rosters.Player_kept_off": "keep_off",
    "rosters.Rule_players": "rule_member",
    "rosters.Request": "request",
    "rosters.Request_placed": "placement",
    "tryouts.Attendance": "attendance",
    "tryouts.Card": "card",
    "tryouts.Score": "score",
    "tryouts.ScoreEvent": "score_event",
    "tryouts.Evaluator_own_children": "own_child",
    "tryouts.Assignment_group": "group_member",
    "tryouts.Override": "override",
    "tryouts.Fix": "fix",
    "draws.DrawPlayer": "drawn_player",
}


def word_for(column: str) -> str:
    if column == "pk":
        return "id"
    return column if column == "platform_id" else column.removesuffix("_id")


def reworded(entry: dict[str, Any]) -> dict[str, Any]:
    rows = [{word_for(column): value for column, value in row.items()} for row in entry["rows"]]
    return {"action": entry["action"], "kind": KINDS[entry["model"]], "rows": rows}


def reword_records(apps: Any, _editor: Any) -> None:
    fixes = apps.get_model("tryouts", "Fix").objects
    for pk, before in list(fixes.values_list("pk", "before")):
        if before.get("version") == 1:
            entries = [reworded(entry) for entry in before["entries"]]
            fixes.filter(pk=pk).update(before={**before, "version": 2, "entries": entries})


class Migration(migrations.Migration):
    dependencies = [("tryouts", "0002_erased_names")]

    operations = [migrations.RunPython(reword_records)]
