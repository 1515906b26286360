import pytest
from django.urls import reverse

from rosters.models import Player
from teamgen.draws.making.start import draw_now
from tests.teamgen.draws.factories import add_players, team_of, words


@pytest.fixture
def players(guest_roster):
    return add_players(guest_roster)


@pytest.fixture
def send(guest, guest_roster, players):
    def post(action, names=("Ana", "Bo", "Cal", "Dee"), **data):
        ticked = [players[name].pk for name in names]
        return guest.post(
            reverse("site:tonight", args=[guest_roster.pk]), {"playing": ticked, "action": action, **data}
        )

    return post


def playing():
    return set(Player.objects.filter(playing=True, withdrawn=False).values_list("name", flat=True))


def test_a_list_opens_on_who_is_playing_once_it_has_had_teams(guest, guest_roster, players):
    tonight = reverse("site:tonight", args=[guest_roster.pk])
    assert guest.get("/").url == guest_roster.get_absolute_url()
    draw_now(roster=guest_roster)
    assert guest.get("/").url == guest.get(reverse("site:open", args=[guest_roster.pk])).url == tonight


def test_a_leagues_division_opens_on_its_list(owner, roster):
    add_players(roster)
    draw_now(roster=roster)
    assert owner.get(reverse("site:open", args=[roster.pk])).url == roster.get_absolute_url()


def test_teams_are_made_of_just_those_ticked_even_if_another_tab_added_someone(guest_roster, send):
    Player.objects.create(roster=guest_roster, name="Unseen")
    send("make", split_by="teams", split_number=4)
    assert sorted(team_of(guest_roster.draws.get()).values()) == [0, 1, 2, 3]
    assert playing() == {"Ana", "Bo", "Cal", "Dee"}


def test_a_typed_name_is_added_or_ticked_and_the_other_ticks_are_kept(send):
    send("add", newcomer="Robin, 7")
    assert playing() == {"Ana", "Bo", "Cal", "Dee", "Robin"}
    send("add", newcomer="jo")
    assert (playing(), Player.objects.count()) == ({"Ana", "Bo", "Cal", "Dee", "Jo"}, 11)


def test_a_name_left_in_the_box_plays_too(guest_roster, send):
    send("make", newcomer="Robin")
    assert "Robin" in team_of(guest_roster.draws.get())


def test_a_name_that_two_players_have_is_not_guessed(guest_roster, send):
    Player.objects.create(roster=guest_roster, name="Jo")
    page = send("add", newcomer="Jo")
    assert ("Tap the one who has come" in words(page), 'value="Jo"' in page.text) == (True, True)
    assert "Jo (rated 3)" in words(page)


def test_the_chats_list_ticks_those_named_and_asks_about_the_rest(guest, guest_roster, players):
    page = reverse("site:tonight", args=[guest_roster.pk])
    assert "Not in the list: Robin" in words(guest.post(page, {"action": "names", "names": "1. Ana\n2. Jo\n3. Robin"}))
    guest.post(
        page, {"action": "settle", "playing": [players["Ana"].pk, players["Jo"].pk], "line": "Robin", "choice": "new"}
    )
    assert playing() == {"Ana", "Jo", "Robin"}


def test_too_few_are_told_so_and_their_ticks_stay(send):
    assert (send("make", ["Ana"]).status_code, playing()) == (422, {"Ana"})


def test_a_player_who_was_removed_meanwhile_is_not_dropped_unseen(guest_roster, send):
    Player.objects.filter(name="Ana").update(withdrawn=True)
    page = send("make")
    assert (page.status_code, guest_roster.draws.count(), playing()) == (409, 0, {"Bo", "Cal", "Dee"})
