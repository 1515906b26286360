from django.urls import path

from tryouts.check_in import views as check_in
from tryouts.evaluators import views as evaluators
from tryouts.files import views as files
from tryouts.fixes import views as fixes
from tryouts.grid import views as grid
from tryouts.groups import views as groups
from tryouts.paper import views as paper
from tryouts.results.views import close_calls, players, progress, ratings
from tryouts.results.views import evaluators as evaluator_results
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
    path(TRYOUT + "criteria/ready-set/", setup.add_ready_set, name="add_ready_set"),
    path(CRITERION, setup.edit_criterion, name="edit_criterion"),
    path(CRITERION + "weight/", setup.weigh_criterion, name="weigh_criterion"),
    path(CRITERION + "move/", setup.move_criterion, name="move_criterion"),
    path(CRITERION + "remove/", setup.remove_criterion, name="remove_criterion"),
    path(CRITERION + "restore/", setup.restore_criterion, name="restore_criterion"),
    path(TRYOUT + "days/new/", setup.new_day, name="new_day"),
    path("days/<int:day_id>/", setup.edit_day, name="edit_day"),
    path("days/<int:day_id>/delete/", setup.delete_day, name="delete_day"),
    path(TRYOUT + "groups/", groups.groups, name="groups"),
    path(TRYOUT + "groups/print/", groups.print_lists, name="print_groups"),
    path("days/<int:day_id>/groups/make/", groups.make, name="make_groups"),
    path("days/<int:day_id>/groups/move/", groups.move, name="move_to_group"),
    path("days/<int:day_id>/groups/new/", groups.new_group, name="new_group"),
    path("days/<int:day_id>/groups/announce/", groups.announce, name="announce_groups"),
    path("groups/<int:group_id>/", groups.edit_group, name="edit_group"),
    path("groups/<int:group_id>/delete/", groups.delete_group, name="delete_group"),
    path(TRYOUT + "evaluators/", evaluators.listing, name="evaluators"),
    path(TRYOUT + "bibs-only/", evaluators.bibs_only, name="bibs_only"),
    path(TRYOUT + "slips/", evaluators.slips, name="slips"),
    path(TRYOUT + "slips/printed/", evaluators.slips_printed, name="slips_printed"),
    path(TRYOUT + "paper-cards/", paper.paper_cards, name="paper_cards"),
    path("assignments/<int:assignment_id>/", evaluators.detail, name="evaluator"),
    path("assignments/<int:assignment_id>/access/", evaluators.access, name="evaluator_access"),
    path(TRYOUT + "check-in/", check_in.desk, name="check_in"),
    path(TRYOUT + "check-in/link/", check_in.table_link, name="table_link"),
    path("days/<int:day_id>/check-in/<int:player_id>/", check_in.mark, name="mark"),
    path("days/<int:day_id>/walk-on/", check_in.walk_on, name="walk_on"),
    path("days/<int:day_id>/bibs/", check_in.bibs, name="bibs"),
    path(TRYOUT + "mix-ups/", fixes.fixes, name="fixes"),
    path("mix-ups/<int:fix_id>/undo/", fixes.undo, name="undo_fix"),
    path(TRYOUT + "scores/", grid.grid, name="grid"),
    path(TRYOUT + "scores/evaluators/", grid.add_evaluator, name="add_evaluator"),
    path("assignments/<int:assignment_id>/days/<int:day_id>/cells/", grid.cells, name="cells"),
    path(TRYOUT + "files/", files.card_files, name="card_files"),
    path(TRYOUT + "cards.<slug:extension>", files.download_cards, name="download_cards"),
    path(TRYOUT + "progress/", progress.live, name="progress"),
    path(TRYOUT + "late/", progress.late, name="late"),
    path(TRYOUT + "results/", ratings.table, name="results"),
    path(TRYOUT + "ratings.<slug:extension>", ratings.download, name="download_ratings"),
    path(TRYOUT + "results/last-season/", ratings.use_last_season, name="use_last_season"),
    path(TRYOUT + "results/close-calls/", close_calls.section, name="close_calls"),
    path(TRYOUT + "results/look-again/phones/", close_calls.on_phones, name="look_again_on_phones"),
    path(TRYOUT + "results/look-again/group/", close_calls.as_group, name="look_again_as_group"),
    path(TRYOUT + "results/evaluators/", evaluator_results.report, name="evaluator_report"),
    path(TRYOUT + "results/groups/", evaluator_results.group_report, name="group_report"),
    path(TRYOUT + "results/correction/", evaluator_results.correct, name="correct"),
    path("assignments/<int:assignment_id>/left-out/", evaluator_results.leave_out, name="leave_out"),
    path(PLAYER, players.player, name="player"),
    path(PLAYER + "override/lift/", players.lift_override, name="lift_override"),
    path(PLAYER + "report/", players.report, name="report"),
]
