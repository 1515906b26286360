"""What has changed in a roster since a draw was made. Locks are left to the board, which offers its own redraw."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from rosters.models import Player, Roster
from teamgen.draws.inputs.from_roster import Gathered, gather, options_of
from teamgen.draws.lineups import LineUps, Member
from teamgen.draws.options import More


@dataclass(frozen=True)
class Changes:
    joined: list[Player]
    left: list[Member]
    # In words, as in "ratings".
    parts: list[str]
    # Repairing announced teams keeps their number, so it cannot follow other options.
    options: bool

    def __bool__(self) -> bool:
        return bool(self.joined or self.left or self.parts)


def changes_since(teams: LineUps, roster: Roster) -> Changes:
    now = gather(roster)
    drawn = {member.player_id: member for member in teams.members}
    joined = [player for pk, player in now.players.items() if pk not in drawn]
    left = [member for member in teams.members if member.player_id not in now.players]
    changed = set()
    if not (joined or left):
        changed = {part for part, digest in digests(now).items() if teams.draw.digests.get(part, digest) != digest}
    if any(pk in drawn and drawn[pk].name != player.name for pk, player in now.players.items()):
        changed.add("names")
    if options := _differ(teams.draw.options, options_of(roster)):
        # Another switch or source changes what is gathered, although nobody edited it.
        changed = changed - {"ratings", "labels"} | {"options"}
    words = {
        "names": _("names"),
        "ratings": _("ratings"),
        "labels": _("genders, roles or other details"),
        "rules": _("rules"),
        "requests": _("requests"),
        "options": _("options"),
    }
    return Changes(joined, left, [text for part, text in words.items() if part in changed], options)


def digests(gathered: Gathered) -> dict[str, str]:
    """Players count by what outlasts a restore, and rules by their players and not their codes."""
    person = {pk: player.person.hex for pk, player in gathered.players.items()}
    entrants = [(person[entrant.key], entrant) for entrant in gathered.entrants]
    groups = defaultdict(list)
    for who, entrant in entrants:
        for kind, codes in (("together", entrant.together), ("apart", entrant.apart)):
            for code in codes:
                groups[kind, code].append(who)
    rules = [(kind, sorted(members)) for (kind, _code), members in groups.items() if len(members) > 1]
    return {
        "ratings": _digest((who, _plain(each.rating)) for who, each in entrants),
        "labels": _digest(
            (who, each.gender, each.role, list(map(_plain, each.numbers.values())), list(each.categories.values()))
            for who, each in entrants
        ),
        "rules": _digest([*rules, *((who, each.kept_off) for who, each in entrants)]),
        "requests": _digest(
            (who, sorted(person[key] for key in each.friends if key in person), each.wanted_teams)
            for who, each in entrants
        ),
    }


def _differ(then: dict[str, Any], now: dict[str, Any]) -> bool:
    """An option that a later release adds does not date every earlier draw."""
    plain = any(now.get(name, value) != value for name, value in then.items() if name != "more")
    return plain or More.from_json(then["more"]) != More.from_json(now["more"])


def _plain(number: Decimal | None) -> str:
    return "" if number is None else f"{number.normalize():f}"


def _digest(facts: Iterable[object]) -> str:
    return hashlib.sha256("\n".join(sorted(map(repr, facts))).encode()).hexdigest()[:16]
