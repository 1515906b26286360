import pytest

from rosters.matching.players import Directory
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.requests import find_requests

NAMES = ["Ana Holt", "Sam Reyes", "Robert O'Neil", "Mia Lee", "Emi Alder", "Emi Alder", "王芳", "Will Frost"]
DIRECTORY = Directory((key, name, str(9000 + key)) for key, name in enumerate(NAMES))


def found(cell):
    requests = find_requests(Meaning.FRIENDS, cell, DIRECTORY, asker=0)
    return [
        f"{request.kind}? {request.text}" if request.player is None else NAMES[request.player] for request in requests
    ]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("please put her with Sam Reyes, we share rides", ["Sam Reyes"]),
        ("Ana would love to be on sam reyes's team. Thanks!", ["Sam Reyes"]),
        ("Reyes, Sam", ["Sam Reyes"]),
        ("Reyes, Sam, Lee, Mia", ["Sam Reyes", "Mia Lee"]),
        ("9001; 9003.0", ["Sam Reyes", "Mia Lee"]),
        ("Mia Lee\nrobert o’neil & Will Frost", ["Mia Lee", "Robert O'Neil", "Will Frost"]),
        ("请和王芳一队", ["王芳"]),
        ("Sam Reyes or Wanda Oakes", ["Sam Reyes", "friends? Wanda Oakes"]),
        ("9001, 7777", ["Sam Reyes", "friends? 7777"]),
        ("Mya Lee", ["friends? Mya Lee"]),
        ("with her cousin Sam please", ["friends? Sam"]),
        ("Emi Alder", ["friends? Emi Alder"]),
        ("Mia Lee but please not with Sam Reyes", ["Mia Lee", "not_with? Sam Reyes"]),
        ("Coach Dana", ["coach? Coach Dana"]),
        ("anyone from her school would be good", ["friends? anyone from her school would be good"]),
        ("Nobody", []),
        ("No preference.", []),
        ("Ana Holt", []),
    ],
)
def test_only_a_full_name_or_id_is_taken_and_nothing_is_dropped(cell, expected):
    assert found(cell) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sam", ["Sam Reyes"]),
        ("Samuel Reyes", ["Sam Reyes"]),
        ("Bobby O'Neil", ["Robert O'Neil"]),
        ("Mya Lee", ["Mia Lee"]),
        ("Sam R.", ["Sam Reyes"]),
        ("Emi Alder", ["Emi Alder", "Emi Alder"]),
        ("Wanda Oakes", []),
    ],
)
def test_nicknames_misspellings_and_first_names_are_suggested(text, expected):
    assert [NAMES[key] for key in DIRECTORY.suggest(text)] == expected
