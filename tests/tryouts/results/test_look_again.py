import json

import pytest
from django.urls import reverse

from tests.teamgen.draws.factories import add_crowd, score_tryout, words
from tryouts.models import Evaluator, Tryout
from tryouts.phones.snapshot import snapshot
from tryouts.results.lines import Lines
from tryouts.results.standings import Results
from tryouts.scores import log
from tryouts.scores.membership import groups_on


@pytest.fixture
def tryout(roster):
    add_crowd(roster, 40, teams=4)
    tryout = score_tryout(roster)
    places = [["keeper", 1]]
    roster.change_options(
        tiers=[{"name": name, "teams": 1, "size": 12, "places": places, "key": name} for name in "AB"]
    )
    return tryout


def page(owner, tryout):
    return words(owner.get(reverse("tryouts:results", args=[tryout.roster_id])))


def press(owner, tryout, name, **data):
    return owner.post(reverse(f"tryouts:look_again_{name}", args=[tryout.roster_id]), data)


def to_watch():
    return [player.pk for player in Lines(Results(Tryout.objects.get())).to_watch]


def on_the_phone(name="Kim"):
    return snapshot(Evaluator.objects.get(name=name), have={})["divisions"][0]


def test_results_has_a_line_for_each_tier_and_each_role_with_places(owner, tryout):
    lines = Lines(Results(tryout)).lines
    assert [(line.tier, line.role, line.above) for line in lines] == [
        ("A", "", 11),
        ("A", "keeper", 1),
        ("B", "", 22),
        ("B", "keeper", 2),
    ]
    assert "too close to call: 5 in 10" in page(owner, tryout)
    tryout.roster.change_options(tiers=[])
    assert "Close calls" not in page(owner, tryout)


def test_with_one_card_each_it_says_that_it_cannot_tell(owner, tryout):
    tryout.assignments.exclude(evaluator__name="Kim").update(left_out=True)
    text = page(owner, tryout)
    assert "It cannot tell who is too close to call" in text
    assert " in 10" not in text


def test_a_phone_learns_whom_to_watch_and_nothing_else(owner, tryout):
    before = on_the_phone()
    press(owner, tryout, "on_phones")
    after = on_the_phone()
    assert after["watch"] == sorted(to_watch()) != []
    assert json.dumps(after | {"watch": []}) == json.dumps(before)
    press(owner, tryout, "on_phones", stop="")
    assert on_the_phone() == before


def test_the_phones_follow_the_cards_and_never_ask_for_an_own_child(owner, tryout):
    press(owner, tryout, "on_phones")
    settled, own_child = on_the_phone()["watch"][:2]
    card = {"day_id": tryout.days.get().pk, "player_id": settled, "values": (1,)}
    changes = [
        log.Change(**card, evaluator_id=evaluator.pk, criterion_id=criterion.pk)
        for evaluator in Evaluator.objects.all()
        for criterion in tryout.criteria.all()
    ]
    log.record(changes=changes, source=log.Source.GRID)
    Evaluator.objects.get(name="Lou").own_children.add(own_child)
    assert settled not in on_the_phone()["watch"]
    assert own_child not in on_the_phone("Lou")["watch"]


def test_one_press_makes_them_the_next_days_group_and_a_second_makes_no_other(owner, tryout):
    for _ in range(2):
        press(owner, tryout, "as_group")
    _today, tomorrow = tryout.days.all()
    groups = groups_on(tomorrow)
    assert ([group.name for group in groups.groups], set(groups.group_of)) == (["Look again"], set(to_watch()))
    assert {player["id"] for player in on_the_phone()["days"][1]["players"]} == set(to_watch())
