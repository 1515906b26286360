from django.urls import path

from teamgen.site.erasing import views

app_name = "erasing"

urlpatterns = [
    path("account/delete/", views.delete_account, name="delete_account"),
    path("clear-all/", views.clear_all, name="clear_all"),
    path("leagues/<int:league_id>/delete/", views.delete_league, name="delete_league"),
    path("rosters/<int:roster_id>/delete/", views.delete_roster, name="delete_roster"),
    path("players/<int:player_id>/delete/", views.delete_player, name="delete_player"),
]
