from django.urls import path

from tryouts.phones.views import card, connection, table

app_name = "phones"

TRYOUT = "rosters/<int:roster_id>/tryout/"

urlpatterns = [
    path("e/<slug:token>/", card.card, name="card"),
    path("e/<slug:token>/sync/", card.sync, name="sync"),
    path("e/<slug:token>/worker.js", card.service_worker, name="service_worker"),
    path("c/<slug:token>/", table.table, name="table"),
    path("c/<slug:token>/sync/", table.sync, name="table_sync"),
    path("c/<slug:token>/worker.js", table.service_worker, name="table_worker"),
    path("phone/", connection.phone_check, name="phone_check"),
    path(TRYOUT + "test-a-phone/", connection.phone_test, name="phone_test"),
    path(TRYOUT + "phone-file/", connection.phone_file, name="phone_file"),
]
