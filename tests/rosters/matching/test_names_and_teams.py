import pytest

from rosters.matching.names import fits_search, name_key
from rosters.matching.players import Directory
from rosters.matching.teams import TeamResolver

NAMES = ["Seán O'Neil", "Katherine Green", "Mary-Jane McCoy", "Jack Smith", "Jack Smith", "王芳"]
DIRECTORY = Directory((key, name, "") for key, name in enumerate(NAMES))


@pytest.mark.parametrize("written", ["Sean ONeil", "sean o’neil", "Sean O Neil", "SEÁN O'NEIL"])
def test_every_way_of_matching_agrees_on_a_spelling(written):
    assert name_key(written) == name_key(NAMES[0])
    assert DIRECTORY.named(written) == DIRECTORY.exactly(written) == DIRECTORY.fitting(written) == [0]
    assert fits_search(NAMES[0], written)


@pytest.mark.parametrize("written", ["Katie G", "Katie Green", "Kathrine Green"])
def test_a_likeness_is_suggested_and_never_taken(written):
    assert (DIRECTORY.fitting(written), DIRECTORY.suggest(written)) == ([], [1])


def test_a_name_that_two_have_finds_both():
    assert DIRECTORY.exactly("Smith, Jack") == [3, 4]


@pytest.mark.parametrize(
    ("text", "position"),
    [("2", 1), ("Team 3", 2), ("the otters", 0), ("2016", 2), ("Coach Dana Ito", 1), ("Dana", None), ("Owls", None)],
)
def test_a_team_is_found_by_its_name_number_or_coach(text, position):
    assert TeamResolver({0: "Otters", 2: "2016"}, {1: "Dana Ito"}).find(text) == position


def test_new_names_take_the_numbers_that_nothing_else_refers_to():
    assert TeamResolver({}, {}).give_names(["Owls", "1", "bears", "Bears"], count=3).keys() == {1, 2}
