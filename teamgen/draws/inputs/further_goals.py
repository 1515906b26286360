"""Further numbers, categories and earlier teams, as goals for the engine."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rosters.common.text import fold
from rosters.options import Options
from teamgen.balancing import NOT_SET, Group, Measure, Problem, grouped, very_even, very_even_mark
from teamgen.draws.inputs.entrants import Entrant, FurtherNumber
from teamgen.draws.inputs.scales import Scale
from teamgen.draws.inputs.setups import Legend, MeasureKind, MeasureLegend

Labelled = tuple[Measure, MeasureLegend]


def further_measures(
    problem: Problem, legend: Legend, entrants: Sequence[Entrant], options: Options, numbers: Sequence[FurtherNumber]
) -> list[Labelled]:
    measures = [found for number in numbers if (found := _number(problem, entrants, number))]
    scored = [(position, player) for position, player in enumerate(problem.players) if player.scored]
    if options.within_gender:
        genders = {position: player.gender for position, player in scored if player.gender != NOT_SET}
        measures += _ratings_within(problem, genders, MeasureKind.GENDER, legend.genders, legend.scale)
    if options.within_role:
        roles = {position: player.role for position, player in scored if player.role is not None}
        measures += _ratings_within(problem, roles, MeasureKind.ROLE, legend.roles, legend.scale)
    return measures


def groups_to_spread(entrants: Sequence[Entrant], options: Options) -> tuple[Group, ...]:
    values = (
        ((category, fold(entrant.categories.get(category, ""))), position)
        for category in sorted(set(options.categories))
        for position, entrant in enumerate(entrants)
    )
    return tuple(group for group in grouped(pair for pair in values if pair[0][1]) if len(group) > 1)


def teams_to_mix_up(position: Mapping[int, int], earlier_teams: Sequence[Group]) -> tuple[Group, ...]:
    teams = (tuple(sorted({position[key] for key in team if key in position})) for team in earlier_teams)
    return tuple(sorted(team for team in teams if len(team) > 1))


def _number(problem: Problem, entrants: Sequence[Entrant], number: FurtherNumber) -> Labelled | None:
    given = [entrant.numbers.get(number.label) for entrant in entrants]
    scale = Scale.fitting(value for value in given if value is not None)
    values = tuple(None if value is None else scale.whole(value) for value in given)
    known = [value for value in values if value is not None]
    if not known:
        return None
    if number.very_even is None:
        mark = very_even_mark(known, len(known) // problem.team_count)
    else:
        mark = scale.whole_distance(number.very_even)
    return Measure(values, mark), MeasureLegend(MeasureKind.NUMBER, number.label, scale)


def _ratings_within(
    problem: Problem, label_of: Mapping[int, int], kind: MeasureKind, labels: Sequence[str], scale: Scale
) -> Iterator[Labelled]:
    """With no more players than teams, each team has at most one of them and there is nothing to even out."""
    ratings: dict[int, dict[int, int]] = defaultdict(dict)
    for position, label in label_of.items():
        ratings[label][position] = problem.players[position].rating
    for label, own in sorted(ratings.items()):
        if len(own) > problem.team_count:
            mark = max(very_even(problem), very_even_mark(list(own.values()), len(own) // problem.team_count))
            values = tuple(own.get(position) for position in range(len(problem.players)))
            yield Measure(values, mark), MeasureLegend(kind, labels[label], scale)
