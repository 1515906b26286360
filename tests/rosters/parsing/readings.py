from rosters.parsing.choices import Choices
from rosters.parsing.reader import read


def players(source, **choices):
    """Each player as "name|rating|gender|role", without the empty end. The reading must have no refusal."""
    reading = read(source, Choices(**choices))
    assert reading.refusals == ()
    rows = ((p.name, "" if p.rating is None else str(p.rating), p.gender, p.role) for p in reading.players)
    return ["|".join(row).rstrip("|") for row in rows]


def notes(source, **choices):
    return " ".join(map(str, read(source, Choices(**choices)).notes))


def refusal(source, **choices):
    return " ".join(map(str, read(source, Choices(**choices)).refusals))
