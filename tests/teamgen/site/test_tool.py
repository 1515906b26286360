import pytest
from django.urls import reverse

from rosters.leagues.models import League
from rosters.models import Player, Roster
from tests.factories import PlayerFactory, RosterFactory

OPTIONS = {
    "split_by": "teams",
    "split_number": 2,
    "method": "fairest",
    "use_skill": "on",
    "use_gender": "on",
    "use_role": "on",
}
FOUR = "Ana Ito, 1, F\nBo Lund, m, 2\n\nCal Ray，3\nDee Fox\t4"


@pytest.fixture
def send(db, client):
    def send(action, to="/new/", **fields):
        return client.post(to, OPTIONS | {"action": action} | fields, follow=True)

    return send


def names():
    return list(Player.objects.order_by("pk").values_list("name", flat=True))


def test_looking_and_typing_store_nothing(db, client):
    assert "Maya Torres" in client.get("/").text
    assert "2/2" in client.post(reverse("site:plan_new"), OPTIONS | {"paste": FOUR}).text
    assert not League.objects.exists()


def test_one_press_turns_a_paste_into_teams(send):
    response = send("make", paste=FOUR)
    assert names() == ["Ana Ito", "Bo Lund", "Cal Ray", "Dee Fox"]
    assert response.request["PATH_INFO"] == Roster.objects.get().draws.ready().get().get_absolute_url()


def test_with_nothing_pasted_the_examples_are_drawn_and_later_replaced(send):
    send("make")
    roster = Roster.objects.get()
    assert roster.draws.get().players.count() == 10
    send("add", to=roster.get_absolute_url(), paste=FOUR)
    assert len(names()) == 4


def test_a_guest_comes_back_to_the_list_and_settings_last_open(send, client):
    send("add", paste=FOUR, split_number=4, seed="tuesday")
    first = Roster.objects.get()
    send("add", paste="Eve")
    client.get(first.get_absolute_url())

    page = client.get("/", follow=True).text

    assert "1/1/1/1" in page
    assert 'value="tuesday"' in page


def test_a_line_that_cannot_be_read_stops_the_draw_and_stays_in_the_box(send):
    response = send("make", paste=FOUR + "\nEve Oak, 4o")
    assert "“4o”" in response.text
    assert response.context["text"] == "Eve Oak, 4o"
    assert len(names()) == 4
    assert not Roster.objects.get().draws.exists()


@pytest.mark.parametrize(("choice", "count"), [({}, 4), ({"keep_both": "on"}, 5)])
def test_a_repeated_name_is_flagged_once_then_skipped_or_kept(send, choice, count):
    response = send("make", paste=FOUR + "\nana ito, 5")
    roster = Roster.objects.get()
    assert "Keep both" in response.text
    assert not roster.draws.exists()

    send("make", to=roster.get_absolute_url(), paste=response.context["text"], repeats_seen="", **choice)

    assert roster.draws.get().players.count() == count


@pytest.mark.parametrize(("number", "reason"), [(9, "9"), (501, "2 to 500 teams"), ("x", "whole number")])
def test_an_impossible_team_count_is_explained_and_the_list_is_kept(send, number, reason):
    response = send("make", paste=FOUR, split_number=number)
    assert reason in " ".join(map(str, response.context["messages"]))
    assert "Dee Fox" in response.text


def test_a_typed_name_is_added_and_a_repeat_is_offered(owner, roster):
    url = reverse("site:add_player", args=[roster.pk])
    owner.post(url, {"line": "Ana Ito"})
    assert "Keep both" in owner.post(url, {"line": "ana ito"}).text
    assert "Same name" in owner.post(url, {"line": "Ana Ito", "keep_both": ""}).text
    assert names() == ["Ana Ito", "Ana Ito"]


@pytest.mark.parametrize("name", ["Max", "Player 1", "Team", "Name", "Total", "Nan", "None", "M", "7", "J.J.", "李"])
def test_whatever_is_typed_as_one_name_is_a_name(owner, roster, name):
    owner.post(reverse("site:add_player", args=[roster.pk]), {"line": name})
    assert names() == [name]


def test_sizes_count_only_those_playing(owner, roster):
    PlayerFactory.create_batch(10, roster=roster)
    PlayerFactory(roster=roster, playing=False)
    PlayerFactory(roster=roster, withdrawn=True)
    url = reverse("site:plan", args=[roster.pk])
    assert "4/3/3" in owner.post(url, OPTIONS | {"split_number": 3}).text
    assert "4/4/2" in owner.post(url, OPTIONS | {"split_by": "size", "split_number": 4}).text
    assert "cannot fill 11 teams" in owner.post(url, OPTIONS | {"split_number": 11}).text


def test_options_save_on_their_own_and_only_for_the_owner(owner, roster):
    other = RosterFactory()
    for target in (roster, other):
        owner.post(
            reverse("site:options", args=[target.pk]), {"split_by": "size", "split_number": 5, "method": "snake"}
        )
        target.refresh_from_db()
    assert (roster.method, roster.use_skill, other.method) == ("snake", False, "fairest")


def test_a_coordinators_quick_list_stays_out_of_the_shared_league(owner, teammate):
    owner.post("/new/", OPTIONS | {"action": "add", "paste": FOUR}, follow=True)
    assert teammate.get(Roster.objects.get().get_absolute_url()).status_code == 404
