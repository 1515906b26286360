import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.factories import RosterFactory
from tests.tryouts.pitch import Pitch
from tryouts.models import Card, Score, ScoreEvent
from tryouts.scores import log

ADA = ("Ada Okafor", "Passing", "Sam")


def close(pitch):
    pitch.tryout.closed_at = timezone.now()
    pitch.tryout.save()


def test_a_tap_is_saved_and_answered_with_what_stands(pitch, phone):
    tap = phone.tap(pitch.players[0], 4)
    cell = [pitch.day.pk, pitch.players[0].pk, pitch.criteria[0].pk, 4, 1]
    results = [{"id": tap["id"], "outcome": "applied", "cell": cell}]
    assert phone.post(tap).json() == {"teamgen": 1, "request": "r1", "moves": 0, "results": results}
    assert pitch.scores() == {ADA: 4}


def test_the_documented_request_is_taken(pitch, phone):
    page = (Path(__file__).parents[3] / "docs/reference/phone-format.md").read_text(encoding="utf-8")
    score, note = json.loads(re.search(r"```json(.*?)```", page, re.S)[1])["taps"]
    place = {"day": pitch.day.pk, "player": pitch.players[0].pk}
    assert phone.send({**score, **place, "criterion": pitch.criteria[0].pk}, note | place) == ["applied", "applied"]
    assert Card.objects.get().note == "Left-footed"


@pytest.mark.parametrize("seed", range(4))
def test_taps_that_arrive_twice_and_in_any_order_end_as_they_were_made(pitch, phone, seed):
    chance = random.Random(seed)
    made = [
        (chance.choice(pitch.players), chance.choice([1, 2, 3, 4, 5, None]), chance.choice(pitch.criteria))
        for _ in range(40)
    ]
    taps = [phone.tap(*each) for each in made]
    arriving = taps + chance.sample(taps, 20)
    chance.shuffle(arriving)
    for start in range(0, len(arriving), 6):
        phone.send(*arriving[start : start + 6])
    last = {(player.name, criterion.name, "Sam"): value for player, value, criterion in made}
    assert pitch.scores() == {place: value for place, value in last.items() if value}
    assert ScoreEvent.objects.count() == 40


def test_an_old_tap_never_overwrites_a_correction(pitch, phone, user):
    ada = pitch.players[0]
    first, queued = phone.tap(ada, 2), phone.tap(ada, 3, based_on=1)
    phone.send(first)
    pitch.correct(ada, 5, author=user)
    assert phone.send(queued, first) == ["outdated", "applied"]
    assert pitch.scores() == {ADA: 5}
    history = ScoreEvent.objects.order_by("pk").values_list("value", "outcome", "author")
    assert list(history) == [(2, "applied", None), (5, "applied", user.pk), (3, "outdated", None)]


def test_an_evaluator_who_has_seen_a_correction_can_change_it(pitch, phone):
    receipt = pitch.correct(pitch.players[0], 5)
    assert phone.send(phone.tap(pitch.players[0], 3, based_on=receipt.revision)) == ["applied"]


def test_an_old_phone_does_not_overwrite_the_new_one(pitch, phone):
    stranded = [phone.tap(pitch.players[0], value) for value in (1, 2)]
    other = pitch.phone()
    other.send(other.tap(pitch.players[0], 5))
    assert phone.send(*stranded) == ["outdated", "outdated"]
    assert pitch.scores() == {ADA: 5}


def test_a_phone_that_lost_its_count_can_still_change_what_it_sees(pitch, phone):
    phone.send(phone.tap(pitch.players[0], 2, sequence=90))
    assert phone.send(phone.tap(pitch.players[0], 4, based_on=1)) == ["applied"]


def test_a_note_is_kept_as_text_without_what_a_database_refuses(pitch, phone):
    phone.send(phone.note(pitch.players[0], "<b>Quick</b>\x00 \ud83d\nLeft foot"))
    assert Card.objects.get().note == "<b>Quick</b>\nLeft foot"


@pytest.mark.parametrize(
    "fault",
    [
        {"value": 6},
        {"value": True},
        {"value": "3"},
        {"value": 2.5},
        {"player": 10**30},
        {"player": 10**12},
        {"device": ""},
        {"based_on": -1},
        {"criterion": "x"},
        {"day": None},
    ],
)
def test_one_bad_tap_does_not_hold_up_the_rest(pitch, phone, fault):
    bad = phone.tap(pitch.players[1], 3) | fault
    assert phone.send(bad, phone.tap(pitch.players[0], 4)) == ["refused", "applied"]
    assert pitch.scores() == {ADA: 4}


@pytest.mark.parametrize("body", ["", "<html>", "[]", '{"teamgen": 2, "taps": []}', '{"teamgen": 1, "taps": [7]}'])
def test_a_body_in_another_format_is_refused_with_a_reason(pitch, client, body):
    answer = client.post(f"{pitch.link}sync/", body, content_type="application/json")
    assert (answer.status_code, answer.json()["error"]) == (400, "request")
    assert answer.json()["message"]


def test_a_link_writes_nothing_outside_its_own_tryouts(pitch, phone):
    unassigned = pitch.neighbour()
    unassigned.assignment.delete()
    for other in (Pitch(RosterFactory()), unassigned):
        taps = [
            phone.tap(other.players[0], 5, other.criteria[0], day=other.day.pk),
            phone.tap(other.players[0], 5),
            phone.tap(pitch.players[0], 5, other.criteria[0]),
            phone.tap(pitch.players[0], 5, day=other.day.pk),
        ]
        assert phone.send(*taps) == ["refused"] * 4
    assert not Card.objects.exists()


def test_a_link_cannot_touch_a_colleagues_card_even_with_their_ids(pitch, phone):
    colleague = pitch.phone(pitch.add("Kim").evaluator)
    tap = colleague.tap(pitch.players[0], 5)
    colleague.send(tap)
    answer = phone.post(tap | {"value": 1, "evaluator": colleague.evaluator.pk}).json()
    assert answer["results"][0]["cell"][3] == 1
    assert pitch.scores() == {ADA: 1, ("Ada Okafor", "Passing", "Kim"): 5}


def test_taps_outside_a_station_or_group_or_on_an_own_child_wait_for_the_coordinator(pitch, phone):
    ada, ben, cleo, _ = pitch.players
    pitch.assignment.station.add(pitch.criteria[0])
    pitch.assignment.group_bibs = "1-2"
    pitch.assignment.save()
    pitch.evaluator.own_children.add(ben)
    taps = [phone.tap(ada, 4), phone.tap(ada, 4, pitch.criteria[1]), phone.tap(ben, 5), phone.tap(cleo, 3)]
    assert phone.send(*taps) == ["applied", "held", "held", "held"]
    assert pitch.scores() == {ADA: 4}


def test_late_scores_are_kept_until_accepted_or_declined(pitch, phone, user):
    ada, ben, cleo, _ = pitch.players
    close(pitch)
    early, late = phone.tap(ada, 2), phone.tap(ada, 4)
    assert phone.send(late, early, phone.tap(ben, 3), phone.tap(cleo, 1)) == ["held"] * 4
    assert (pitch.scores(), phone.look()["held"]) == ({}, 4)

    pitch.correct(ben, 5)
    assert log.decline(events=ScoreEvent.objects.filter(card__player=cleo), author=user) == 1
    everything = list(ScoreEvent.objects.all())
    assert log.accept(events=everything, author=user) == 1
    assert log.accept(events=everything, author=user) == 0
    assert pitch.scores() == {ADA: 4, ("Ben Ito", "Passing", "Sam"): 5}


def test_a_criterion_removed_meanwhile_keeps_its_score(pitch, phone):
    pitch.tryout.criteria.update(archived=True)
    assert phone.send(phone.tap(pitch.players[0], 4)) == ["applied"]
    assert Score.objects.get().value == 4


def test_queries_do_not_grow_with_the_taps(roster):
    pitch = Pitch(roster, [f"Player {n}" for n in range(40)])
    phone, counts = pitch.phone(), []
    phone.look()
    for players in (pitch.players[:1], pitch.players[1:]):
        with CaptureQueriesContext(connection) as queries:
            phone.post(*(phone.tap(player, 3) for player in players), have={})
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.django_db(transaction=True)
def test_the_same_taps_arriving_at_once_count_once(pitch, phone):
    taps = [phone.tap(player, value) for value in (1, 2, 3) for player in pitch.players]

    def send(seed):
        try:
            for tap in random.Random(seed).sample(taps, len(taps)):
                phone.send(tap)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send, range(4)))
    assert list(pitch.scores().values()) == [3] * 4
    assert ScoreEvent.objects.count() == 12


def upload(client, pitch, content):
    file = SimpleUploadedFile("scores.json", content if isinstance(content, bytes) else json.dumps(content).encode())
    return client.post(reverse("phones:phone_file", args=[pitch.roster.pk]), {"file": file})


def test_a_saved_file_and_the_phone_together_count_once(pitch, phone, owner, user):
    sent, unsent = phone.tap(pitch.players[1], 2), phone.tap(pitch.players[0], 4)
    phone.send(sent)
    page = upload(owner, pitch, {"teamgen": 1, "evaluator": str(pitch.evaluator.key), "taps": [sent, unsent]})
    assert +page.context["summary"].counts == {"applied": 1, "repeat": 1}
    assert phone.send(unsent) == ["applied"]
    assert list(ScoreEvent.objects.order_by("pk").values_list("source", "author")) == [
        ("phone", None),
        ("phone_file", user.pk),
    ]


def test_a_wrong_file_is_explained(pitch, owner):
    stranger = Pitch(RosterFactory())
    theirs = {
        "teamgen": 1,
        "evaluator": str(stranger.evaluator.key),
        "taps": [stranger.phone().tap(stranger.players[0], 1)],
    }
    assert "not saved by one of this league" in upload(owner, pitch, theirs).text
    assert "not scores saved from a teamgen score card" in upload(owner, pitch, b"\x89PNG\xff").text
    assert not ScoreEvent.objects.exists()
