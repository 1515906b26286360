from django.urls import path

from rosters.views import details, players, rules, teams, waiting

app_name = "rosters"

urlpatterns = [
    path("rosters/<int:roster_id>/table/", players.table, name="table"),
    path("rosters/<int:roster_id>/details/", details.choose, name="details"),
    path("rosters/<int:roster_id>/playing/", players.playing, name="playing"),
    path("rosters/<int:roster_id>/examples/", players.example_players, name="examples"),
    path("rosters/<int:roster_id>/waiting/", waiting.page, name="waiting"),
    path("players/<int:player_id>/let-in/", waiting.let_in, name="let_in"),
    path("players/<int:player_id>/edit/", players.edit, name="edit_player"),
    path("players/<int:player_id>/withdraw/", players.withdraw, name="withdraw_player"),
    path("rosters/<int:roster_id>/rules/", rules.page, name="rules"),
    path("rosters/<int:roster_id>/rules/restore/", rules.restore, name="restore_rule"),
    path("rules/<int:rule_id>/remove/", rules.remove, name="remove_rule"),
    path("players/<int:player_id>/teams/<int:team_id>/release/", rules.release, name="release_player"),
    path("rosters/<int:roster_id>/team-names/", teams.page, name="teams"),
    path("teams/<int:team_id>/edit/", teams.edit, name="edit_team"),
    path("coaches/<int:coach_id>/merge/", teams.merge_coach, name="merge_coach"),
]
