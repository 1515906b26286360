from django.urls import path

from tryouts.phones.views import card, connection

app_name = "phones"

TRYOUT = "rosters/<int:roster_id>/tryout/"

urlpatterns = [
    path("e/<slug:token>/", card.card, name="card"),
    path("e/<slug:token>/sync/", card.sync, name="sync"),
    path("e/<slug:token>/worker.js", card.service_worker, name="service_worker"),
    path("phone/", connection.phone_check, name="phone_check"),
    path(TRYOUT + "test-a-phone/", connection.phone_test, name="phone_test"),
    path(TRYOUT + "phone-file/", connection.phone_file, name="phone_file"),
]
