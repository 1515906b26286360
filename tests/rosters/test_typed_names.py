import pytest

from rosters.models import Player
from rosters.typed_names import find_players

NAMES = ["Ana Ito", "Sam Reyes", "Sam Oduya", "José Muñoz", "王芳", "Lund, Bo", "Mary Ann Lee"]
PLAYERS = [Player(pk=pk, name=name) for pk, name in enumerate(NAMES, 1)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ana, jose munoz and 王芳", ["Ana Ito", "José Muñoz", "王芳"]),
        ("- Sam R.\n- Oduya", ["Sam Reyes", "Sam Oduya"]),
        ("Reyes, Sam\nBo Lund", ["Sam Reyes", "Lund, Bo"]),
        ("Ana Ito, 4, F\nMary Lee ✅\nana", ["Ana Ito", "Mary Ann Lee"]),
    ],
)
def test_names_are_found_as_people_write_them(text, names):
    found = find_players(text, PLAYERS)
    assert ([player.name for player in found.players], found.unsettled) == (names, [])


def test_doubtful_and_unknown_names_are_reported_and_not_guessed():
    found = find_players("Sam, Anna", PLAYERS)
    assert found.players == []
    assert [(each.name, each.is_unclear) for each in found.unsettled] == [("Sam", True), ("Anna", False)]
