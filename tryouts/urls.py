from django.urls import path

from tryouts.grid import views as grid
from tryouts.results.views import evaluators, players, progress, ratings
from tryouts.setup import views as setup

app_name = "tryouts"

TRYOUT = "rosters/<int:roster_id>/tryout/"
PLAYER = "players/<int:player_id>/tryout/"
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
    path(TRYOUT + "scores/", grid.grid, name="grid"),
    path(TRYOUT + "scores/evaluators/", grid.add_evaluator, name="add_evaluator"),
    path("assignments/<int:assignment_id>/days/<int:day_id>/cells/", grid.cells, name="cells"),
    path(TRYOUT + "files/", grid.card_files, name="card_files"),
    path(TRYOUT + "cards.<slug:extension>", grid.download_cards, name="download_cards"),
    path(TRYOUT + "progress/", progress.live, name="progress"),
    path(TRYOUT + "late/", progress.late, name="late"),
    path(TRYOUT + "results/", ratings.table, name="results"),
    path(TRYOUT + "ratings.<slug:extension>", ratings.download, name="download_ratings"),
    path(TRYOUT + "results/last-season/", ratings.use_last_season, name="use_last_season"),
    path(TRYOUT + "results/evaluators/", evaluators.report, name="evaluator_report"),
    path(TRYOUT + "results/correction/", evaluators.correct, name="correct"),
    path("assignments/<int:assignment_id>/left-out/", evaluators.leave_out, name="leave_out"),
    path(PLAYER, players.player, name="player"),
    path(PLAYER + "override/lift/", players.lift_override, name="lift_override"),
    path(PLAYER + "report/", players.report, name="report"),
]
