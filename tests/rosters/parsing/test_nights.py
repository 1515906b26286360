import pytest

from rosters.parsing.columns.uses import email_columns, suggested_uses
from rosters.parsing.files.tables import read_table
from rosters.parsing.values.nights import read_nights

DAYS = "MTWRFSU"


def off(text, *, lists_conflicts=False):
    nights = read_nights(text, lists_conflicts=lists_conflicts)
    return "".join(DAYS[day] for day in sorted(nights.off)), nights.is_sure


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tue, Thurs", "MWFSU"),
        ("TUESDAY;THURSDAY", "MWFSU"),
        ("T/Th", "MWFSU"),
        ("not Mondays", "M"),
        ("Not Mon, Wed or Fri", "MWF"),
        ("We can’t do Wednesdays", "W"),
        ("Monday doesn't work", "M"),
        ("any day except Wednesday", "W"),
        ("Anything but Fri & Sat", "FS"),
        ("Mon–Thu", "FSU"),
        ("Saturday through Monday", "TWRF"),
        ("weeknights except Tuesday", "TSU"),
        ("weekends only", "MTWRF"),
        ("MWF", "TRSU"),
        ("Any", ""),
        ("No Answer", ""),
    ],
)
def test_answers_to_which_nights_suit(text, expected):
    assert off(text) == (expected, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Tue, Thurs", "TR"), ("not Mondays", "M"), ("None", ""), ("no conflicts", ""), ("weekends", "SU")],
)
def test_answers_to_which_nights_do_not(text, expected):
    assert off(text, lists_conflicts=True) == (expected, True)


@pytest.mark.parametrize(
    ("text", "lists_conflicts"),
    [
        ("prefer Tuesday", False),
        ("Mon after 6", False),
        ("every other Wed", False),
        ("Mon, Wed don't work", False),
        ("Mon not Wed", False),
        ("piano on Mondays", False),
        ("no", False),
        ("Dienstag", False),
        ("only Monday", True),
        ("any but Monday", True),
        ("Mon-Sun", True),
    ],
)
def test_what_could_be_meant_otherwise_is_marked(text, lists_conflicts):
    assert not off(text, lists_conflicts=lists_conflicts)[1]


@pytest.mark.parametrize(
    ("header", "cell", "use"),
    [
        ("School", "Oakwood", "keep"),
        ("What school does your child attend?:(1864370)", "Oakwood", "keep"),
        ("Practice nights available", "Tue", "nights_free"),
        ("Availability", "Tue", "nights_free"),
        ("Availability", "Yes", None),
        ("Practice nights", "Any", "nights_free"),
        ("Practice nights", "No Answer", "nights_free"),
        ("Days absent", "3", None),
        ("Which days can't your child practice?", "Tue", "nights_off"),
        ("Practice Conflicts", "Tue", "nights_off"),
        ("Preferred practice night", "Tue", "keep"),
        ("Are you willing to coach?", "Yes", "volunteer"),
        ("Volunteer Role", "Referee", "volunteer"),
        ("Order Date", "1/13/2026 9:00 AM", "registered"),
        ("Volunteer fee", "50", None),
        ("Volunteer background check", "Done", None),
        ("School medication form", "Yes", None),
        ("Days of therapy", "Tue", None),
        ("Allergies", "Nuts", None),
        ("Order Amount", "125.00", None),
        ("User Email", "kim@families.test", None),
    ],
)
def test_which_columns_are_suggested(header, cell, use):
    table = read_table(f'Name,Rating,"{header}"\nAna Holt,3,{cell}\nBo Lind,4,{cell}')
    assert suggested_uses(table).get(header) == use


def test_a_doctors_address_is_not_taken_for_the_familys():
    table = read_table("Name,Doctor email,Email\nAna Holt,dr@clinic.test,kim@a.test\nBo Lind,dr@clinic.test,lou@a.test")
    assert email_columns(table) == [2]
