"""Every column is used, asked about, or named as not read."""

import pytest

from rosters.parsing.choices import Choices
from rosters.parsing.columns.account import account_of
from rosters.parsing.columns.meanings import Meaning
from rosters.parsing.reader import read
from tests.rosters.parsing.readings import notes, players, refusal

NAMES = ["Ana Holt", "Bo Lind", "Cy Dale", "Di Moss", "Ed Park", "Flo Ruiz"]


def table(header, cells, *, padding=0):
    """Six players with one column of interest, after as many columns of text as `padding` says."""
    filler = "".join(f",Answer {number}" for number in range(padding))
    rows = (f"{name}{',some text' * padding},{cell}" for name, cell in zip(NAMES, cells.split("|"), strict=True))
    return "\n".join([f"Name{filler},{header}", *rows])


def is_used_or_asked(text, header):
    reading = read(text, Choices())
    column = next(column for column in reading.columns if column.header == header)
    return column.meaning != Meaning.OTHER or any(header in question.candidates for question in reading.questions)


def test_the_account_names_every_column_of_a_wide_file():
    used, unread = map(str, account_of(read(table("Rating", "1|2|3|4|5|6", padding=40), Choices())))
    assert used == "Columns used: “Name” as Name, “Rating” as Rating."
    assert all(f"“Answer {number}”" in unread for number in range(40))


@pytest.mark.parametrize("padding", [0, 40])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("How good are you at throwing?", "3|5|2|4|4|1"),
        ("Standard", "Beginner|Advanced|Intermediate|Beginner|Advanced|Beginner"),
        ("Matching", "F|M|M|F|M|F"),
        ("Category", "B|G|G|B|B|G"),
        ("Tuesday", "in|out|in|in|out|in"),
        ("Carpool", "Bo Lind|Ana Holt|||Flo Ruiz|"),
    ],
)
def test_what_looks_like_skill_gender_attendance_or_a_partner_is_never_passed_over(header, cells, padding):
    assert is_used_or_asked(table(header, cells, padding=padding), header)


@pytest.mark.parametrize("header", ["Tickets", "Lane", "Years played", "Widgets"])
def test_a_number_is_no_skill_because_it_is_a_number(header):
    reading = read(table(header, "3|1|2|4|2|1"), Choices())
    assert reading.questions or all(player.rating is None for player in reading.players)


@pytest.mark.parametrize(
    ("header", "cells", "first"),
    [
        ("40 yard dash", "4.9|5.3|5.1|6.2|5.8|5.4", "4.9"),
        ("Mile time", "6:45|7:02|8:13|6:58|9:21|7:37", "405"),
        ("Rating", "+3.0|12.4|8.1|20.2|5.5|16.0", "-3"),
    ],
)
def test_times_and_plus_handicaps_get_a_question_and_then_count_the_right_way(header, cells, first):
    text = table(header, cells)
    assert "is lower or higher stronger?" in refusal(text)
    reading = read(text, Choices(lower_is_stronger={header: True}))
    assert (reading.refusals, reading.lower_is_stronger) == ((), True)
    assert float(reading.players[0].rating) == float(first)


def test_a_handicap_needs_no_question():
    reading = read(table("Handicap", "3.0|12.4|8.1|20.2|5.5|2.0"), Choices())
    assert (reading.refusals, reading.lower_is_stronger, reading.players[0].rating) == ((), True, 3)


def test_lists_side_by_side_are_all_read():
    assert players("Name,Rating,Name,Rating\nAna,4,Cy,2\nBo,3,Di,5") == ["Ana|4", "Bo|3", "Cy|2", "Di|5"]
    assert players("Men,Women\nBo Lind,Ana Holt\nCy Dale,Di Moss") == [
        "Bo Lind||M",
        "Cy Dale||M",
        "Ana Holt||F",
        "Di Moss||F",
    ]


def test_a_column_of_ticks_gives_a_role():
    assert players(table("Can play catcher?", "yes|no|no|no|no|no"))[:2] == ["Ana Holt|||catcher", "Bo Lind"]


def test_a_partners_name_in_place_of_a_code_pairs_the_two():
    first, second, *rest = read(table("together", "Bo Lind|||||"), Choices()).players
    assert first.together == second.together != ()
    assert not any(player.together for player in rest)


def test_a_rule_written_as_a_note_is_pointed_out():
    assert "not read as a rule" in notes(table("Notes", "keep away from Bo Lind|||||"))


def test_score_cards_are_not_read_as_a_roster_unasked():
    cards = "player,evaluator,rating\nAna,Sam,4\nAna,Lee,2\nBo,Sam,3\nBo,Lee,5"
    assert "teamgen rate" in refusal(cards)


@pytest.mark.parametrize("statuses", [("Cancelled", "Active"), ("Active", "Cancelled")])
def test_a_child_with_a_cancelled_and_an_active_row_plays(statuses):
    rows = "\n".join(f"Ana Holt,7,{status}" for status in statuses)
    reading = read(f"name,id,status\n{rows}\nBo Lind,8,Active\nCy Dale,9,Cancelled", Choices())
    assert [(each.name, each.playing) for each in reading.players] == [
        ("Ana Holt", True),
        ("Bo Lind", True),
        ("Cy Dale", False),
    ]


@pytest.mark.parametrize("contact", ["none@none.com", "noemail@gmail.com", "N/A", "000-000-0000"])
def test_a_placeholder_makes_no_household(contact):
    reading = read(f"Name,Parent Email\nAna Holt,{contact}\nBo Lind,{contact}\nCy Dale,kim@dale.example", Choices())
    assert [bool(player.household) for player in reading.players] == [False, False, True]


def test_an_order_of_words_says_which_column_is_the_rating():
    text = "Name,Speed,Experience\nAna,3,Park\nBo,1,Club\nCy,2,Park"
    assert "Which column is the rating" in refusal(text)
    assert players(text, word_orders={"": ("Park", "Club")}) == ["Ana|1", "Bo|2", "Cy|1"]
