"""The clock that measures a request's work is a stand-in here."""

from collections import Counter
from itertools import count
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import timezone

from teamgen.site.serving.server import THREADS
from teamgen.site.throttling import capacity
from tests.factories import RosterFactory
from tests.teamgen.site.throttling.visitors import let_time_pass, new_guest
from tests.tryouts.pitch import Pitch
from tryouts.models import Evaluator


@pytest.fixture
def each_request_takes(monkeypatch):
    def take(seconds):
        monkeypatch.setattr(capacity, "time", SimpleNamespace(thread_time=count(step=seconds).__next__))

    return take


def open_list(client, roster):
    return client.get(reverse("site:roster", args=[roster.pk])).status_code


def test_a_guest_whose_requests_are_heavy_waits_and_nobody_else_does(
    guest, guest_roster, owner, roster, each_request_takes
):
    each_request_takes(8)
    assert [open_list(guest, guest_roster) for _ in range(3)] == [200, 200, 429]
    assert open_list(*new_guest()) == 200
    assert {open_list(owner, roster) for _ in range(3)} == {200}
    let_time_pass(minutes=1)
    assert open_list(guest, guest_roster) == 200


def test_guests_get_less_while_phones_are_scoring(guest, guest_roster, each_request_takes):
    Pitch(RosterFactory())
    Evaluator.objects.update(last_seen_at=timezone.now())
    each_request_takes(2)
    assert [open_list(guest, guest_roster) for _ in range(2)] == [200, 429]

    each_request_takes(0.05)
    other, own = new_guest()
    address = reverse("site:roster", args=[own.pk])
    assert other.post(address, {"paste": "Ana\nBo"}).status_code != 429
    assert other.post(address, {"paste": "Ana\n" * 10_000}).status_code == 429


def test_ordinary_requests_are_not_counted(guest, guest_roster, each_request_takes):
    Pitch(RosterFactory())
    Evaluator.objects.update(last_seen_at=timezone.now())
    each_request_takes(0.09)
    assert {open_list(guest, guest_roster) for _ in range(20)} == {200}


def test_guests_never_hold_every_thread(guest, guest_roster, owner, roster, monkeypatch):
    monkeypatch.setattr(capacity, "_in_hand", Counter({guest_roster.league_id: capacity.MOST_FOR_ONE_GUEST}))
    assert [open_list(guest, guest_roster), open_list(*new_guest())] == [429, 200]
    capacity._in_hand[-1] = capacity.MOST_FOR_ALL_GUESTS - capacity.MOST_FOR_ONE_GUEST
    assert [open_list(*new_guest()), open_list(owner, roster)] == [429, 200]
    assert capacity._in_hand.total() == capacity.MOST_FOR_ALL_GUESTS < THREADS
