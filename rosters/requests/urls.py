from django.urls import path

from rosters.requests import views

app_name = "requests"

urlpatterns = [
    path("rosters/<int:roster_id>/requests/", views.review, name="review"),
    path("rosters/<int:roster_id>/requests/add/", views.add, name="add"),
    path("rosters/<int:roster_id>/requests/siblings/", views.siblings, name="siblings"),
    path("requests/<int:request_id>/match/", views.match, name="match"),
    path("requests/<int:request_id>/decide/", views.decide, name="decide"),
]
