"""A made-up registration export of several divisions, in Sports Connect's layout."""

import csv
import io
import random
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tests.season import GIVEN, SURNAMES

HEADERS = [
    *("Division Name", "Account First Name", "Account Last Name", "Player First Name", "Player Last Name"),
    *("Player Gender", "Player Birth Date", "Player Id", "Player Evaluation Rating", "User Email", "School"),
    *("Which nights can your child practice?", "Would you like to volunteer?", "Allergies", "Order Amount"),
    "Order Date",
]
# As families write them, each with the weeknights that it rules out. Monday is 0.
ANSWERS = {
    "No Answer": set(),
    "Any": set(),
    "Tue, Thurs": {0, 2},
    "not Mondays": {0},
    "Mon/Wed": {1, 3},
    "any day except Wednesday": {2},
    "Tues-Thurs": {0},
}
SCHOOLS = ["Hillcrest", "Oakwood", "St Anne's", "Riverside", "Maple"]
PARENTS = ["Kim", "Lou", "Pat", "Ray", "Sol", "Val", "Joss"]


@dataclass
class Child:
    division: str
    first: str
    last: str
    born: date
    number: int
    rating: int
    nights: str = "Any"
    offer: str = "No"
    school: str = SCHOOLS[0]

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.last.lower()}@families.test"

    @property
    def parent(self):
        return PARENTS[len(self.last) % len(PARENTS)]

    def cells(self):
        ordered = datetime(2026, 1, 13, 9) + timedelta(hours=self.number)  # noqa: DTZ001
        return [
            *(self.division, self.parent, self.last, self.first, self.last, ("Female", "Male")[self.number % 2]),
            *(f"{self.born:%m/%d/%Y}", 9000 + self.number, self.rating, self.email, self.school),
            *(self.nights, self.offer, "Peanuts", "125.00", f"{ordered:%m/%d/%Y %I:%M %p}"),
        ]


def children_of(sizes, *, first_number=0, players_a_team=12):
    """`sizes` is by age group, as in {10: 84}. Each division has a head coach for every team, and some assistants."""
    chance, children = random.Random(first_number), []
    for age, size in sizes.items():
        for place in range(size):
            number, teams = first_number + len(children), -(-size // players_a_team)
            offer = "Head Coach" if place < teams else "Assistant coach" if place < teams * 1.5 else "No"
            child = Child(
                division=f"U{age}",
                first=GIVEN[number % len(GIVEN)],
                last=SURNAMES[number * 7 % len(SURNAMES)].title(),
                born=date(2027 - age, 1, 13) + timedelta(days=chance.randrange(340)),
                number=number,
                rating=chance.randint(1, 10),
                nights=chance.choices(list(ANSWERS), (6, 3, 1, 1, 1, 1, 1))[0],
                offer=offer,
                school=chance.choice(SCHOOLS),
            )
            children.append(child)
    return children


def export_of(children):
    text = io.StringIO()
    csv.writer(text).writerows([HEADERS, *(child.cells() for child in children)])
    return text.getvalue().encode("utf-8-sig")
