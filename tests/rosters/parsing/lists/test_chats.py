import pytest

from rosters.parsing.reader import read
from tests.rosters.parsing.readings import notes, players

RATED = [("Rafa Holt", 4), ("Gus Orsini", 2), ("Remy Haddad", 4), ("Rosa Udeh", 1)]
CLEAN = [f"{name}|{rating}" for name, rating in RATED]


def listing(form="{name}, {rating}"):
    return "\n".join(form.format(at=at, name=name, rating=rating) for at, (name, rating) in enumerate(RATED, 1))


@pytest.mark.parametrize(
    "form",
    [
        "{name}={rating}",
        "{name} -{rating}",
        "{name} / {rating}",
        "{name}....{rating}",
        "{name} -> {rating}",
        "{name} rating {rating}",
        "{at}-{name} {rating}",
        "{at}º {name} {rating}",
        "⚽ {name} - {rating}",
        "{at}. {name} ✅ - {rating}",
        "{at}. @{name} - {rating}",
        "{at}. *{name}* - {rating}",
        "{rating} - {name}",
        "{name} <someone@example.org>, {rating}",
    ],
)
def test_a_list_from_a_chat_gives_the_same_players_as_a_clean_one(form):
    assert players(listing(form)) == CLEAN


def test_shirt_numbers_and_a_handicap_keep_their_meaning():
    assert players("7 Ana\n23 Bo\n4 Cy") == ["Ana", "Bo", "Cy"]
    assert players("Ana 3\nBo -2\nCy -1\nDi -4") == ["Ana|3", "Bo|-2", "Cy|-1", "Di|-4"]


@pytest.mark.parametrize(
    "title", ["Riverside FC", "Soccer 7pm", "Pickup 12/3", "Team list 2026", "Name - Rating", "Who wants to play"]
)
def test_a_title_right_above_the_players_is_no_player(title):
    text = f"{title}\n{listing()}\nSee you all there"
    assert players(text) == CLEAN
    assert "Left out as titles, totals or notes: line 1" in notes(text)


def test_a_first_line_that_could_be_a_player_stays():
    assert players(f"Sunday Okon, 3\n{listing()}\nAna de la Cruz") == ["Sunday Okon|3", *CLEAN, "Ana de la Cruz"]
    assert players(f"Blue Herons\n{listing()}") == ["Blue Herons", *CLEAN]
    assert "“Blue Herons”, was read as a player" in notes(f"Blue Herons\n{listing()}")


def test_headings_give_a_gender_or_a_role():
    assert players("Girls\nAna 3\n\nBoys\nBo 4\nCy 2") == ["Ana|3|F", "Bo|4|M", "Cy|2|M"]
    assert players("Goalies:\nAna 3\nSkaters:\nBo 4\nCy 2") == ["Ana|3||goalie", "Bo|4", "Cy|2"]


@pytest.mark.parametrize("heading", ["Out:", "Waitlist", "Can't make it:"])
def test_those_under_out_are_not_playing(heading):
    reading = read(f"In:\n1. Ana\n2. Bo\n\n{heading}\n1. Cy")
    assert [(player.name, player.playing) for player in reading.players] == [("Ana", True), ("Bo", True), ("Cy", False)]
