from django.urls import path

from teamgen.site.downloads.views import download_league
from teamgen.site.front.views import rosters, tonight, tool
from teamgen.site.health import health

app_name = "site"

urlpatterns = [
    path("", tool.front, name="front"),
    path("new/", tool.new_list, name="new_list"),
    path("new/plan/", tool.plan_new, name="plan_new"),
    path("rosters/", rosters.lists, name="lists"),
    path("rosters/<int:roster_id>/", tool.roster_list, name="roster"),
    path("rosters/<int:roster_id>/open/", tonight.open_list, name="open"),
    path("rosters/<int:roster_id>/tonight/", tonight.page, name="tonight"),
    path("rosters/<int:roster_id>/add/", tool.add_player, name="add_player"),
    path("rosters/<int:roster_id>/options/", tool.options, name="options"),
    path("rosters/<int:roster_id>/plan/", tool.plan, name="plan"),
    path("rosters/<int:roster_id>/settings/", rosters.roster_settings, name="roster_settings"),
    path("leagues/<int:league_id>/new-roster/", rosters.new_roster, name="new_roster"),
    path("leagues/<int:league_id>/download/", download_league, name="download_league"),
    path("health/", health, name="health"),
]
