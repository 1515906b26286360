from django.urls import include, path

urlpatterns = [
    # First, because patterns are tried in order and most requests are taps.
    path("", include("tryouts.phones.urls")),
    path("", include("teamgen.site.urls")),
    path("", include("teamgen.site.erasing.urls")),
    path("", include("teamgen.site.example.urls")),
    path("", include("teamgen.site.overview.urls")),
    path("", include("teamgen.site.messages.urls")),
    path("", include("teamgen.draws.urls")),
    path("", include("teamgen.draws.sharing.urls")),
    path("", include("teamgen.draws.brackets.urls")),
    path("", include("teamgen.draws.draft.urls")),
    path("", include("teamgen.draws.games.urls")),
    path("", include("tryouts.urls")),
    path("", include("rosters.urls")),
    path("", include("teamgen.site.imports.urls")),
    path("", include("rosters.requests.urls")),
    path("", include("rosters.leagues.urls")),
]
