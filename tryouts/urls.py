from django.urls import path

from tryouts.setup import views as setup

app_name = "tryouts"

TRYOUT = "rosters/<int:roster_id>/tryout/"
CRITERION = "criteria/<int:criterion_id>/"

urlpatterns = [
    path(TRYOUT, setup.home, name="home"),
    path(TRYOUT + "start/", setup.start, name="start"),
    path(TRYOUT + "set-up/", setup.setup, name="setup"),
    path(TRYOUT + "open-or-close/", setup.open_or_close, name="open_or_close"),
    path(TRYOUT + "criteria/new/", setup.new_criterion, name="new_criterion"),
    path(CRITERION, setup.edit_criterion, name="edit_criterion"),
    path(CRITERION + "weight/", setup.weigh_criterion, name="weigh_criterion"),
    path(CRITERION + "move/", setup.move_criterion, name="move_criterion"),
    path(CRITERION + "remove/", setup.remove_criterion, name="remove_criterion"),
    path(CRITERION + "restore/", setup.restore_criterion, name="restore_criterion"),
    path(TRYOUT + "days/new/", setup.new_day, name="new_day"),
    path("days/<int:day_id>/", setup.edit_day, name="edit_day"),
    path("days/<int:day_id>/delete/", setup.delete_day, name="delete_day"),
]
