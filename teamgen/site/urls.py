from django.urls import path

from teamgen.site.views import leagues, tool

app_name = "site"

urlpatterns = [
    path("", tool.front, name="front"),
    path("rosters/", leagues.lists, name="lists"),
    path("rosters/<int:roster_id>/", tool.roster, name="roster"),
]
