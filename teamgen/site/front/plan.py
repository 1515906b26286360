"""The sizes that the next draw would have, shown before it is made."""

from dataclasses import dataclass, field
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rosters.examples import example_players
from rosters.forms import OptionsForm
from rosters.models import Player, Roster, Team
from rosters.teams import MOST_TEAMS, planned_sizes
from tryouts.lookups import tryout_of
from tryouts.results.overrides import with_only_a_typed_rating
from tryouts.setup.lifecycle import has_scores

MOST_SPELLED_OUT = 8


@dataclass(frozen=True)
class Plan:
    playing: int = 0
    sizes: list[int] = field(default_factory=list)
    of_examples: bool = False
    is_random: bool = False
    fault: str = ""
    warning: str = ""
    # The names for the list's Lock menus.
    teams: list[str] = field(default_factory=list)
    only_typed: list[Player] = field(default_factory=list)

    @property
    def sizes_in_short(self) -> str:
        if len(self.sizes) <= MOST_SPELLED_OUT:
            return "/".join(map(str, self.sizes))
        runs = ({"teams": len(list(run)), "size": size} for size, run in groupby(self.sizes))
        return " + ".join(_("%(teams)d of %(size)d") % run for run in runs)


def _head_count(roster: Roster, arriving: int) -> tuple[int, bool]:
    """How many would play, and whether they are only the examples, which go when anyone else arrives."""
    if roster.pk is None:
        return arriving or len(example_players()), not arriving
    flags = list(roster.players.in_the_draw().values_list("is_example", flat=True))
    if arriving:
        return flags.count(False) + arriving, False
    return len(flags), bool(flags) and all(flags)


def _fault(playing: int, sizes: list[int], number: int) -> str:
    counts = {"players": playing, "number": number, "teams": len(sizes), "limit": MOST_TEAMS}
    if not playing:
        return _("Nobody is playing yet.")
    if not sizes:
        sentence = ngettext(
            "%(players)d player cannot fill %(number)d teams.",
            "%(players)d players cannot fill %(number)d teams.",
            playing,
        )
        return sentence % counts
    if len(sizes) == 1:
        return _("With %(number)d a team, everyone would be on the same one.") % counts
    if len(sizes) > MOST_TEAMS:
        return _("That makes %(teams)d teams, and the limit is %(limit)d.") % counts
    return ""


def _warning(roster: Roster) -> str:
    """Teams are about to be made from the one of a tryout and a list that has no ratings."""
    tryout = tryout_of(roster) if roster.pk and roster.use_skill else None
    if tryout is None:
        return ""
    is_scored = has_scores(tryout) or tryout.overrides.exists()
    if roster.rating_source == Roster.RatingSource.TRYOUT:
        return "" if is_scored else _("The tryout has no scores yet, so these teams will not be even in skill.")
    if is_scored and not roster.players.in_the_draw().exclude(rating=None).exists():
        return _("The list has no ratings of its own. Choose the tryout's below, or skill will not count.")
    return ""


def _team_names(roster: Roster, playing: int) -> list[str]:
    if roster.pk is None:
        return []
    named = {team.position: team for team in roster.teams.all()}
    count = min(max(roster.team_count(playing), 2), MOST_TEAMS)
    return [str(named.get(position) or Team(position=position)) for position in range(count)]


def plan_for(options: OptionsForm, *, arriving: int) -> Plan:
    if options.is_bound and not options.is_valid():
        return Plan(fault=options.first_error())
    roster: Roster = options.instance
    playing, of_examples = _head_count(roster, arriving)
    sizes = planned_sizes(playing=playing, split_by=roster.split_by, number=roster.split_number)
    is_even = roster.use_skill or roster.use_gender or roster.use_role
    is_random = roster.method == Roster.Method.RANDOM or not is_even
    fault = _fault(playing, sizes, roster.split_number)
    teams, only_typed = _team_names(roster, playing), with_only_a_typed_rating(roster)
    return Plan(playing, sizes, of_examples, is_random, fault, _warning(roster), teams, only_typed)
