from django.urls import path

from teamgen.site.operations import deleting, downloading, health, passwords

app_name = "operations"

urlpatterns = [
    path("health/", health.health, name="health"),
    path("password-reset/", passwords.password_reset, name="password_reset"),
    path("password-reset/<slug:token>/", passwords.new_password, name="new_password"),
    path("account/delete/", deleting.delete_account, name="delete_account"),
    path("clear-all/", deleting.clear_all, name="clear_all"),
    path("leagues/<int:league_id>/download/", downloading.download_league, name="download_league"),
    path("leagues/<int:league_id>/delete/", deleting.delete_league, name="delete_league"),
    path("rosters/<int:roster_id>/delete/", deleting.delete_roster, name="delete_roster"),
    path("players/<int:player_id>/delete/", deleting.delete_player, name="delete_player"),
]
