from django.urls import path

from tryouts.field.views import card, check_in, evaluators, fixes, paper, phones

app_name = "field"

_TRYOUT = "rosters/<int:roster_id>/tryout/"

urlpatterns = [
    path("e/<slug:token>/", card.card, name="card"),
    path("e/<slug:token>/sync/", card.sync, name="sync"),
    path("e/<slug:token>/worker.js", card.service_worker, name="service_worker"),
    path("phone/", phones.phone_check, name="phone_check"),
    path(f"{_TRYOUT}evaluators/", evaluators.listing, name="evaluators"),
    path(f"{_TRYOUT}bibs-only/", evaluators.bibs_only, name="bibs_only"),
    path(f"{_TRYOUT}slips/", evaluators.slips, name="slips"),
    path(f"{_TRYOUT}slips/printed/", evaluators.slips_printed, name="slips_printed"),
    path(f"{_TRYOUT}paper-cards/", paper.paper_cards, name="paper_cards"),
    path(f"{_TRYOUT}test-a-phone/", phones.phone_test, name="phone_test"),
    path(f"{_TRYOUT}phone-file/", phones.phone_file, name="phone_file"),
    path(f"{_TRYOUT}check-in/", check_in.desk, name="check_in"),
    path(f"{_TRYOUT}mix-ups/", fixes.fixes, name="fixes"),
    path("assignments/<int:assignment_id>/", evaluators.detail, name="evaluator"),
    path("assignments/<int:assignment_id>/access/", evaluators.access, name="evaluator_access"),
    path("days/<int:day_id>/check-in/<int:player_id>/", check_in.mark, name="mark"),
    path("days/<int:day_id>/walk-on/", check_in.walk_on, name="walk_on"),
    path("days/<int:day_id>/bibs/", check_in.bibs, name="bibs"),
    path("mix-ups/<int:fix_id>/undo/", fixes.undo, name="undo_fix"),
]
