from decimal import Decimal

from rosters.examples import add_examples
from rosters.imports.pastes import add_paste, read_paste
from rosters.models import Request
from rosters.teams import teams_of


def names(roster):
    return list(roster.players.order_by("pk").values_list("name", flat=True))


def test_a_plain_list_replaces_the_examples(roster):
    add_examples(roster=roster)
    paste = add_paste(roster=roster, text="Ana Holt, F, 4.5\nBo Lind, keeper")
    assert list(roster.players.order_by("pk").values_list("name", "rating", "gender", "role")) == [
        ("Ana Holt", Decimal("4.5"), "F", ""),
        ("Bo Lind", None, "", "keeper"),
    ]
    assert paste.left_over == ""


def test_lines_that_are_not_taken_go_back_into_the_box_under_their_header(roster):
    add_paste(roster=roster, text="Ana Holt")
    paste = add_paste(roster=roster, text="name,rating\nana holt,3\nBo Lind,4o\nCy Dale,2")
    assert names(roster) == ["Ana Holt", "Cy Dale"]
    assert paste.left_over == "name,rating\nana holt,3\nBo Lind,4o"
    assert paste.faults == ["Line 3, Bo Lind: the rating “4o” is not a number."]


def test_a_repeated_name_can_be_kept_too(roster):
    add_paste(roster=roster, text="Ana Holt")
    add_paste(roster=roster, text="Ana Holt", keep_both=True)
    assert names(roster) == ["Ana Holt", "Ana Holt"]


def test_our_own_columns_become_rules_locks_and_requests(roster):
    text = "Name,Together,Apart,Lock,Friends\nAna,car,x,2,\nBo,Car,,,Cy\nCy,,x;y,Otters,Zed Nobody"
    add_paste(roster=roster, text=text)
    rules = {(rule.kind, rule.code.lower()): {p.name for p in rule.players.all()} for rule in roster.rules.all()}
    assert rules == {("together", "car"): {"Ana", "Bo"}, ("apart", "x"): {"Ana", "Cy"}, ("apart", "y"): {"Cy"}}
    assert [str(team) for team in teams_of(roster)] == ["Otters", "Team 2"]
    assert [str(p.locked_to) for p in roster.players.order_by("pk")] == ["Team 2", "None", "Otters"]
    requests = Request.objects.order_by("pk").values_list("text", "status", "other__name")
    assert list(requests) == [("Cy", "taken", "Cy"), ("Zed Nobody", "open", None)]


def test_a_friend_who_is_added_later_is_matched(roster):
    add_paste(roster=roster, text="name,friends\nAna Holt,Zed Moss")
    add_paste(roster=roster, text="Zed Moss")
    assert Request.objects.get().other.name == "Zed Moss"


def test_a_role_takes_the_spelling_that_the_roster_has(roster):
    add_paste(roster=roster, text="Ana, keeper")
    add_paste(roster=roster, text="Bo, KEEPER")
    assert set(roster.players.values_list("role", flat=True)) == {"keeper"}


def test_a_table_with_other_columns_is_not_stored_without_a_preview(roster):
    assert add_paste(roster=roster, text="Name,Allergies\nAna,nuts\nBo,").needs_preview
    assert names(roster) == []


def test_a_lock_to_no_team_adds_nobody_and_keeps_the_text(roster):
    paste = add_paste(roster=roster, text="name,lock\nAna,9999")
    assert "9999" in paste.error
    assert (names(roster), paste.left_over) == ([], "name,lock\nAna,9999")


def test_reading_alone_stores_nothing(roster):
    assert len(read_paste("Ana\nBo", roster=roster).players) == 2
    assert names(roster) == []
