from django.urls import path

from tryouts.field.views import card

app_name = "field"

urlpatterns = [
    path("e/<slug:token>/", card.card, name="card"),
    path("e/<slug:token>/sync/", card.sync, name="sync"),
    path("e/<slug:token>/worker.js", card.service_worker, name="service_worker"),
]
