"""Makes a record of each coach, points requests at them, and tells typed players from imported ones."""

import re
from typing import Any

from django.db import migrations

TITLES = {"coach", "team", "mr", "mrs", "ms", "miss", "dr", "the", "please", "with", "on"}


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold())) - TITLES


def make_coaches(apps: Any, _editor: Any) -> None:
    coaches: dict[tuple[int, str], Any] = {}
    for team in apps.get_model("rosters", "Team").objects.exclude(coach_name="").order_by("pk"):
        key = team.roster_id, team.coach_name
        if key not in coaches:
            coaches[key] = apps.get_model("rosters", "Coach").objects.create(
                roster_id=team.roster_id, name=team.coach_name
            )
        team.coach = coaches[key]
        team.save(update_fields=["coach"])


def coach_meant(request: Any) -> Any:
    """Until now a request named only a team, and meant whoever coached it."""
    team, written = request.team, words(request.text)
    if written & words(team.coach_name):
        return team.coach
    if written & words(team.name or str(team.position + 1)):
        return None
    # The coaches may have changed teams since the request was taken.
    named = [coach for coach in team.roster.coaches.all() if written and written <= words(coach.name)]
    return named[0] if len(named) == 1 else team.coach


def point_requests_at_coaches(apps: Any, _editor: Any) -> None:
    for request in apps.get_model("rosters", "Request").objects.exclude(team=None).order_by("pk"):
        player, team, coach = request.player, request.team, coach_meant(request)
        is_not_with = request.kind == "not_with"
        holds = player.kept_off.filter(pk=team.pk).exists() if is_not_with else player.locked_to_id == team.pk
        request.is_rule = holds and request.status == "taken"
        if coach:
            request.coach, request.team = coach, None
        request.save()
        if not request.is_rule or player.imported.get("keep_off" if is_not_with else "lock"):
            continue
        teams = list(coach.teams.order_by("position")) if coach and coach != team.coach else [team]
        if is_not_with:
            if team not in teams:
                player.kept_off.remove(team)
            player.kept_off.add(*teams)
            request.placed.add(*teams)
        else:
            player.locked_to = teams[0]
            player.save(update_fields=["locked_to"])
            request.placed.add(teams[0])


def forget_that_typed_players_were_imported(apps: Any, _editor: Any) -> None:
    """An import keeps at least the cell of the name, and a typed or pasted line keeps none."""
    players = apps.get_model("rosters", "Player").objects
    typed = [
        pk for pk, imported, kept in players.values_list("pk", "imported", "kept").iterator() if imported and not kept
    ]
    for start in range(0, len(typed), 500):
        some = typed[start : start + 500]
        players.filter(pk__in=some).update(imported={})
        apps.get_model("rosters", "Request").objects.filter(player__in=some).update(imported_as="")


class Migration(migrations.Migration):
    dependencies = [("rosters", "0002_coaches")]

    operations = [
        migrations.RunPython(make_coaches),
        migrations.RunPython(forget_that_typed_players_were_imported),
        migrations.RunPython(point_requests_at_coaches),
    ]
