"""Making and removing rules. Whether they can all hold is for the draw to say."""

import re
from collections.abc import Collection, Iterator
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from rosters.importing.limits import CODE_LENGTH
from rosters.importing.names import fold, tidy
from rosters.leagues.errors import UserError
from rosters.leagues.text import checked_text
from rosters.models import Player, Roster, Rule, Team

MOST_CODES = 50
CODE_PREFIXES: dict[str, str] = {Rule.Kind.TOGETHER: "T", Rule.Kind.APART: "A"}


def _rules_by_code(roster: Roster, kind: str) -> dict[str, Rule]:
    # Locked, so that two coordinators at once do not both make one code.
    Roster.objects.select_for_update().get(pk=roster.pk)
    return {fold(rule.code): rule for rule in roster.rules.filter(kind=kind)}


def _codes_in(text: str, known: Collection[str]) -> Iterator[str]:
    """People put commas between codes too, but an imported code can hold one."""
    for part in re.split("[;；]", text):
        yield from [part] if fold(part) in known else re.split("[,，]", part)


@transaction.atomic
def set_codes(*, player: Player, kind: str, text: str) -> None:
    rules = _rules_by_code(player.roster, kind)
    typed = (checked_text(tidy(code), what=_("A code"), limit=CODE_LENGTH) for code in _codes_in(text, rules))
    wanted = {fold(code): code for code in typed if code}
    if len(wanted) > MOST_CODES:
        raise UserError(_("A player can have up to %(limit)d codes.") % {"limit": MOST_CODES})
    player.rules.remove(*player.rules.filter(kind=kind))
    for key, code in wanted.items():
        player.rules.add(rules.get(key) or player.roster.rules.create(kind=kind, code=code))
    player.roster.rules.filter(players=None).delete()


@transaction.atomic
def make_rule(*, roster: Roster, kind: str, players: Collection[Player], code: str = "") -> Rule:
    """A rule for these players, under `code` if that is free and else under the next free number."""
    wanted = {player.pk for player in players}
    if len(wanted) < (1 if code else 2):
        raise UserError(_("A rule needs at least two different players."))
    rules = _rules_by_code(roster, kind)
    for rule in roster.rules.filter(kind=kind, players=min(wanted)).prefetch_related("players"):
        if {player.pk for player in rule.players.all()} == wanted:
            return rule
    code = checked_text(tidy(code), what=_("A code"), limit=CODE_LENGTH)
    if not code or fold(code) in rules:
        code = next(free for number in count(1) if fold(free := f"{CODE_PREFIXES[kind]}{number}") not in rules)
    rule = roster.rules.create(kind=kind, code=code)
    rule.players.set(wanted)
    return rule


@transaction.atomic
def lock(*, player: Player, team: Team) -> None:
    player.kept_off.remove(team)
    player.locked_to = team
    player.save(update_fields=["locked_to"])


@transaction.atomic
def keep_off(*, player: Player, team: Team) -> None:
    release(player=player, team=team)
    player.kept_off.add(team)


@transaction.atomic
def release(*, player: Player, team: Team) -> None:
    """Drop the rule that ties this player to this team, or keeps them off it."""
    player.kept_off.remove(team)
    Player.objects.filter(pk=player.pk, locked_to=team).update(locked_to=None)
