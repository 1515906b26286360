import json
from decimal import Decimal

import pytest
from django.core.management import call_command

from rosters.copies import copy_roster
from rosters.imports.single_line import add_line
from rosters.models import Player, Roster
from rosters.players import edit_cell
from tests.rosters.imports.uploads import bring_in, listed, send
from tryouts.evaluators.assignments import add_evaluators
from tryouts.models import Card
from tryouts.scores import log
from tryouts.setup.lifecycle import start_tryout

FILE = "name,id,rating\nAna Holt,1,7\nBo Lind,2,\nCy Dale,3,6\nDi Moss,4,2"
DIVISIONS = "name,id,division\nAna Holt,1,U10\nBo Lind,2,U10\nCy Dale,3,U12\nDi Moss,4,U12"
MOVED = DIVISIONS.replace("2,U10", "2,U12")


def edit(name, column, text):
    edit_cell(player=Player.objects.get(name=name), column=column, text=text)


@pytest.mark.parametrize("into_the_copy", [True, False])
def test_a_copy_and_its_original_both_keep_their_players(owner, roster, into_the_copy):
    bring_in(owner, roster, DIVISIONS)
    roster.refresh_from_db()
    copy = copy_roster(roster=roster, name="U10 again", season="", last_ratings={})
    bring_in(owner, copy if into_the_copy else roster, DIVISIONS)
    assert listed(copy, "name") == listed(roster, "name") == ["Ana Holt", "Bo Lind"]
    assert Player.objects.listed().filter(name="Cy Dale").count() == 1


def test_what_was_typed_outlasts_any_number_of_imports(owner, roster):
    bring_in(owner, roster, FILE)
    add_line(roster=roster, line="Wanda Late, 4, F", keep_both=False)
    edit("Bo Lind", "rating", "9")
    for rating in ("3", "9", "5"):
        bring_in(owner, roster, FILE.replace("2,\n", f"2,{rating}\n"))
    assert listed(roster, "name", "rating")[1::3] == [("Bo Lind", 9), ("Wanda Late", 4)]


def test_a_typed_player_who_registers_keeps_the_typed_rating_unless_the_file_is_to_win(owner, roster):
    add_line(roster=roster, line="Ana Holt, 4, F", keep_both=False)
    bring_in(owner, roster, FILE)
    assert listed(roster, "rating", "platform_id")[0] == (4, "1")
    bring_in(owner, roster, FILE.replace("1,7", "1,8"), overrule="on")
    assert listed(roster, "rating")[0] == 8


def test_the_gone_are_decided_one_by_one_and_one_who_is_kept_stays_kept(owner, roster):
    bring_in(owner, roster, FILE)
    cy, di = listed(roster, "pk")[2:]
    shorter = FILE.partition("\nCy")[0]
    bring_in(owner, roster, shorter, shown=f"{cy} {di}", withdraw=di)
    bring_in(owner, roster, shorter)
    assert listed(roster, "name") == ["Ana Holt", "Bo Lind", "Cy Dale"]


def test_nobody_is_withdrawn_whom_the_preview_did_not_show(owner, roster):
    bring_in(owner, roster, FILE)
    bring_in(owner, roster, FILE.partition("\nDi")[0], shown="")
    assert len(listed(roster, "name")) == 4


def test_a_child_whose_division_changes_moves_with_her_edits(owner, roster):
    bring_in(owner, roster, DIVISIONS)
    edit("Bo Lind", "rating", "9")
    comparisons = send(owner, roster, MOVED).context["preview"].comparisons
    assert [(len(each.new), len(each.gone), len(each.arrivals)) for each in comparisons] == [(0, 0, 0), (0, 0, 1)]
    bring_in(owner, roster, MOVED)
    assert Player.objects.values_list("roster__name", "rating").get(name="Bo Lind") == ("U12", 9)


@pytest.mark.parametrize("has_a_tryout", [True, False])
def test_her_cards_are_never_lost_in_the_move(owner, roster, has_a_tryout):
    bring_in(owner, roster, DIVISIONS)
    tryout = start_tryout(roster=roster, sport="soccer")
    if has_a_tryout:
        start_tryout(roster=Roster.objects.get(name="U12"), sport="soccer")
    [assignment] = add_evaluators(tryout=tryout, names=["Sam"])
    card = {"evaluator_id": assignment.evaluator_id, "day_id": tryout.days.get().pk}
    score = {
        "player_id": Player.objects.get(name="Bo Lind").pk,
        "criterion_id": tryout.criteria.first().pk,
        "values": (Decimal(4),),
    }
    log.record(changes=[log.Change(**card, **score)], source=log.Source.GRID)
    bring_in(owner, roster, MOVED)
    assert Player.objects.listed().get(name="Bo Lind").roster.name == "U12"
    holders = Card.objects.filter(scores__value=4).values_list("player__roster__name", flat=True)
    assert list(holders) == ["U12" if has_a_tryout else "U10"]


def test_a_division_that_the_file_lacks_is_named_and_left_alone(owner, roster):
    bring_in(owner, roster, DIVISIONS + "\nEd Park,5,U14")
    assert "U14" in send(owner, roster, DIVISIONS).text
    bring_in(owner, roster, DIVISIONS)
    assert Player.objects.listed().count() == 5


def test_the_site_and_the_command_number_named_teams_alike(owner, roster, tmp_path, capsys):
    text = "name,rating,lock\nAna,1,Owls\nBo,2,1\nCy,3,Bears\nDi,4,"
    roster.change_options(split_number=3)
    bring_in(owner, roster, text)
    (tmp_path / "players.csv").write_text(text)
    call_command("split", str(tmp_path / "players.csv"), "--teams=3", "--format=json")
    teams = json.loads(capsys.readouterr().out)["teams"]
    by_command = {player["name"]: at for at, team in enumerate(teams) for player in team["players"]}
    on_site = dict(listed(roster, "name", "locked_to__position")[:3])
    assert on_site == {name: by_command[name] for name in on_site} == {"Bo": 0, "Cy": 1, "Ana": 2}
