"""What a coordinator can do with a request."""

from collections.abc import Sequence
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from rosters import rules
from rosters.importing.names import fold
from rosters.leagues.errors import UserError
from rosters.models import Player, Request, Roster, Rule, Team


@transaction.atomic
def take(*, request: Request, wanted: Player | Team) -> None:
    """Say whom the request means. A draw knows "not with" only as a rule, so that becomes one at once."""
    if wanted == request.player:
        raise UserError(_("Choose somebody other than %(name)s.") % {"name": request.player})
    if request.status == Request.Status.TAKEN:
        _undo(request, Request.Status.OPEN)
    request.other, request.team = (wanted, None) if isinstance(wanted, Player) else (None, wanted)
    if request.kind != Request.Kind.NOT_WITH:
        request.kind = Request.Kind.FRIEND if request.other else Request.Kind.COACH
    request.status = Request.Status.TAKEN
    request.save()
    if request.kind == Request.Kind.NOT_WITH:
        make_into_rule(request=request)


@transaction.atomic
def add_request(*, player: Player, wanted: Player | Team, not_with: bool) -> None:
    same = player.requests.filter(other=wanted) if isinstance(wanted, Player) else player.requests.filter(team=wanted)
    same = same.filter(kind=Request.Kind.NOT_WITH) if not_with else same.exclude(kind=Request.Kind.NOT_WITH)
    kind = Request.Kind.NOT_WITH if not_with else Request.Kind.FRIEND
    take(request=same.first() or Request(player=player, kind=kind), wanted=wanted)


@transaction.atomic
def set_aside(*, request: Request) -> None:
    _undo(request, Request.Status.DISMISSED)


@transaction.atomic
def bring_back(*, request: Request) -> None:
    if wanted := request.other or request.team:
        take(request=request, wanted=wanted)
    else:
        _undo(request, Request.Status.OPEN)


@transaction.atomic
def reopen(*, request: Request) -> None:
    """Takes back a match, to choose again."""
    _undo(request, Request.Status.OPEN)
    if request.text:
        Request.objects.filter(pk=request.pk).update(other=None, team=None)
    else:
        request.delete()


@transaction.atomic
def make_into_rule(*, request: Request) -> None:
    apart = request.kind == Request.Kind.NOT_WITH
    if request.status != Request.Status.TAKEN:
        raise UserError(_("Say whom this request means before you make it a rule."))
    if request.team:
        (rules.keep_off if apart else rules.lock)(player=request.player, team=request.team)
    elif request.other:
        roster = request.player.roster
        before = set(roster.rules.values_list("pk", flat=True))
        kind = Rule.Kind.APART if apart else Rule.Kind.TOGETHER
        rule = rules.make_rule(roster=roster, kind=kind, players=[request.player, request.other])
        # A rule that was there already is not this request's to take away.
        request.rule = rule if rule.pk not in before or rule.requests.exists() else None
        request.save(update_fields=["rule"])


@transaction.atomic
def keep_apart(*, roster: Roster, requests: Sequence[Request]) -> None:
    """A keep-apart rule for each of many requests, in a fixed number of queries."""
    if not requests:
        return
    codes = {fold(code) for code in roster.rules.filter(kind=Rule.Kind.APART).values_list("code", flat=True)}
    free = (code for number in count(1) if fold(code := f"N{number}") not in codes)
    pairs = [frozenset((request.player_id, request.other_id)) for request in requests]
    made = {pair: Rule(roster=roster, kind=Rule.Kind.APART, code=next(free)) for pair in dict.fromkeys(pairs)}
    Rule.objects.bulk_create(made.values())
    Membership = Rule.players.through  # noqa: N806
    Membership.objects.bulk_create(Membership(rule=rule, player_id=pk) for pair, rule in made.items() for pk in pair)
    for request, pair in zip(requests, pairs, strict=True):
        request.rule = made[pair]
    Request.objects.bulk_update(requests, ["rule"], batch_size=200)


def drop_rules_of(requests: Sequence[Request]) -> None:
    """Deletes the rules made of these requests, unless another request still stands behind them."""
    rules_made = Rule.objects.filter(pk__in=[request.rule_id for request in requests if request.rule_id])
    rules_made.exclude(requests__status=Request.Status.TAKEN).delete()


def _undo(request: Request, status: Request.Status) -> None:
    if request.status == Request.Status.TAKEN and request.team and request.kind == Request.Kind.NOT_WITH:
        request.player.kept_off.remove(request.team)
    Request.objects.filter(pk=request.pk).update(status=status, rule=None)
    drop_rules_of([request])
    request.status, request.rule = status, None
