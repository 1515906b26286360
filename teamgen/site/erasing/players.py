"""Erasing a child: their own rows go, saved draws keep a nameless place, and others' texts lose the name."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from rosters.importing.names import fold
from rosters.leagues.models import League
from rosters.models import Player, Request, Roster, Rule
from teamgen.draws.models import DrawPlayer
from teamgen.site.erasing.texts import Child, blank_texts
from teamgen.site.erasing.traces import wipe_after_commit
from tryouts.models import Fix


def copies_of(players: Sequence[Player], leagues: QuerySet[League]) -> QuerySet[Player]:
    """These players, on every roster that was copied from or to theirs."""
    return Player.objects.filter(person__in={player.person for player in players}, roster__league__in=leagues)


def namesakes_of(player: Player) -> list[Player]:
    """Others of the name on the league's other rosters. Only a coordinator knows whether they are the same child."""
    others = Player.objects.filter(roster__league=player.roster.league_id).exclude(person=player.person)
    others, name = others.exclude(roster=player.roster_id), fold(player.name)
    alike = [pk for pk, other in others.values_list("pk", "name") if fold(other) == name]
    return list(others.filter(pk__in=alike).select_related("roster").order_by("pk"))


@transaction.atomic
def erase_child(*, players: Sequence[Player], leagues: QuerySet[League]) -> None:
    """`players` are all one child. Nothing outside `leagues` is touched."""
    copies = list(copies_of(players, leagues).select_related("roster"))
    drawn = DrawPlayer.objects.filter(draw__roster__league__in=leagues)
    places = drawn.filter(Q(person__in={player.person for player in copies}) | Q(player__in=copies))
    child = _as_known(copies, places)
    leagues_of_copies = {player.roster.league_id for player in copies}
    blank_texts(child, Roster.objects.filter(Q(league__in=leagues_of_copies) | Q(pk__in=child.rosters)))
    places.update(name="", override_reason="")
    _blank_earlier_entries(drawn.filter(draw__roster__in=child.rosters), child.names)
    rules = list(Rule.objects.filter(players__in=copies).values_list("pk", flat=True))
    Player.objects.filter(pk__in=[player.pk for player in copies]).delete()
    Rule.objects.filter(pk__in=rules).annotate(left=Count("players")).filter(left__lt=2).delete()
    wipe_after_commit()


def _as_known(copies: Sequence[Player], places: QuerySet[DrawPlayer]) -> Child:
    """By every name that they have had here: typed, imported, drawn, or given as a walk-on."""
    fixes = list(Fix.objects.filter(player__in=copies).select_related("tryout"))
    names = {name for player in copies for name in (player.name, player.imported.get("name", ""))}
    names |= {*places.values_list("name", flat=True), *(fix.before.get("name", "") for fix in fixes)}
    rosters = {player.roster_id for player in copies} | {fix.tryout.roster_id for fix in fixes}
    nicknames = defaultdict(list)
    for asker, text in Request.objects.filter(other__in=copies).values_list("player__person", "text"):
        nicknames[asker].append(text)
    return Child(
        players={player.pk for player in copies},
        names=names - {""},
        platform_ids={player.platform_id for player in copies},
        rosters=rosters | set(places.values_list("draw__roster", flat=True)),
        nicknames=dict(nicknames),
    )


def _blank_earlier_entries(drawn: QuerySet[DrawPlayer], names: Collection[str]) -> None:
    """A child who was taken off a list and entered again was drawn as someone else."""
    folded = set(map(fold, names))
    gone = drawn.filter(player=None).exclude(person__in=Player.objects.values("person"))
    alike = {name for name in gone.values_list("name", flat=True).distinct() if fold(name) in folded}
    gone.filter(name__in=alike).update(name="", override_reason="")
