"""Turns the codes and teams in a file into rules, locks and keep-offs."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from rosters.importing.names import fold
from rosters.imports.comparing import Change
from rosters.leagues.errors import UserError
from rosters.models import Player, Roster, Rule, Team
from rosters.requests.teams import TeamFinder
from rosters.teams import MOST_TEAMS, rename_team, teams_of

Changes = Sequence[tuple[Player, Change]]


def change_codes(roster: Roster, changes: Changes) -> None:
    """Only the codes that came or went in the file. Those given by hand stay."""
    if not (changes := [(player, change) for player, change in changes if change.field in Rule.Kind.values]):
        return
    rules = {(rule.kind, fold(rule.code)): rule for rule in roster.rules.all()}
    joining, leaving = set(), set()
    for player, change in changes:
        old, new = set(map(fold, change.old)), {fold(code): code for code in change.new}
        for key, code in new.items():
            if key not in old:
                rules.setdefault((change.field, key), Rule(roster=roster, kind=change.field, code=code))
                joining.add((change.field, key, player.pk))
        leaving |= {(rule.pk, player.pk) for key in old - new.keys() if (rule := rules.get((change.field, key)))}
    Rule.objects.bulk_create([rule for rule in rules.values() if rule.pk is None])
    memberships = Rule.players.through.objects
    present = memberships.filter(rule__roster=roster).values_list("pk", "rule", "player")
    memberships.filter(pk__in=[pk for pk, rule, player in present if (rule, player) in leaving]).delete()
    memberships.bulk_create(
        [Rule.players.through(rule=rules[kind, key], player_id=pk) for kind, key, pk in sorted(joining)],
        ignore_conflicts=True,
    )
    roster.rules.filter(players=None).delete()


def change_teams(roster: Roster, changes: Changes) -> None:
    locks = [(player, change) for player, change in changes if change.field == "lock"]
    keep_offs = [(player, change) for player, change in changes if change.field == "keep_off"]
    if not locks and not keep_offs:
        return
    teams = _Teams(roster, named=[change.new for _player, change in locks])
    # A lock that differs from the last import's was set by hand.
    relocked = [(player, change) for player, change in locks if player.locked_to_id == teams.find_pk(change.old)]
    for player, change in relocked:
        player.locked_to = teams.require(change.new, player) if change.new else None
    Player.objects.bulk_update([player for player, _change in relocked], ["locked_to"], batch_size=200)
    links = Player.kept_off.through
    for player, change in keep_offs:
        if dropped := [teams.find_pk(text) for text in change.old if text not in change.new]:
            links.objects.filter(player=player, team__in=dropped).delete()
    links.objects.bulk_create(
        [
            links(player=player, team=teams.require(text, player))
            for player, change in keep_offs
            for text in change.new
            if text not in change.old
        ],
        ignore_conflicts=True,
    )


class _Teams:
    """A team goes by its number, its name or its coach. A lock to a new name gives it to a team that has none."""

    def __init__(self, roster: Roster, *, named: Iterable[str]) -> None:
        self._roster = roster
        self._found: dict[str, Team | None] = {}
        teams_of(roster)
        texts = [text for text in dict.fromkeys(named) if text]
        if len(texts) > MOST_TEAMS:
            raise UserError(_("The locks name more than %(limit)d teams, which is the limit.") % {"limit": MOST_TEAMS})
        in_use = {team.position for text in texts if (team := self.find(text))}
        for text in texts:
            if self.find(text) is None and not text.isdigit():
                in_use |= set(roster.teams.exclude(name="").values_list("position", flat=True))
                team = teams_of(roster, min(set(range(len(in_use) + 1)) - in_use) + 1)[-1]
                rename_team(team=team, name=text)
                self._found[text] = team

    def find(self, text: str) -> Team | None:
        if text not in self._found:
            number = fold(text).removeprefix("team ")
            team = self._roster.teams.filter(name=text).first() if text else None
            if team is None and number.isdecimal() and len(number) <= 3 and 1 <= int(number) <= MOST_TEAMS:
                team = teams_of(self._roster, int(number))[-1]
            self._found[text] = team or TeamFinder(self._roster.teams.all()).named(text)
        return self._found[text]

    def find_pk(self, text: str) -> int | None:
        return team.pk if (team := self.find(text)) else None

    def require(self, text: str, player: Player) -> Team:
        if team := self.find(text):
            return team
        message = _(
            "No team or coach is called “%(text)s”, as given for %(name)s. Name the teams first, or give a number."
        )
        raise UserError(message % {"text": text[:60], "name": player.name})
