from django.urls import path

from teamgen.site.imports import views

app_name = "imports"

urlpatterns = [
    path("rosters/<int:roster_id>/import/", views.start, name="start"),
    path("rosters/<int:roster_id>/import/preview/", views.preview, name="preview"),
]
