"""Sends a tap after its card, when the card moved before the phone heard of it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from rosters.common.text import fold
from tryouts.models import Card, Criterion, Evaluator, Forwarding
from tryouts.scores.taps import Tap


def forwarded(evaluator: Evaluator, taps: Sequence[Tap], *, moves: int) -> list[Tap]:
    oldest = min((tap.moves for tap in taps), default=moves)
    if oldest >= moves:
        return list(taps)
    leaving: dict[tuple[int, int], list[Forwarding]] = defaultdict(list)
    for way in evaluator.forwardings.filter(move__gt=oldest).select_related("from_day", "to_day").order_by("move"):
        leaving[way.from_day_id, way.from_player].append(way)

    @cache
    def cross(way: Forwarding, criterion_id: int | None) -> int | None:
        if not way.carried and not Card.objects.filter(**far_end(way)).exists():
            way.carried = True
            way.save(update_fields=["carried"])
        if way.from_day.tryout_id == way.to_day.tryout_id:
            return criterion_id
        evaluator.assignments.get_or_create(tryout_id=way.to_day.tryout_id, defaults={"archived": True})
        if criterion_id is None:
            return None
        criterion = Criterion.objects.filter(pk=criterion_id, tryout=way.from_day.tryout_id).first()
        return counterpart(criterion, way.to_day.tryout_id).pk if criterion else criterion_id

    def follow(tap: Tap) -> Tap:
        known = tap.moves
        while way := next((way for way in leaving[tap.day, tap.player] if way.since <= known < way.move), None):
            tap = replace(tap, day=way.to_day_id, player=way.to_player, criterion=cross(way, tap.criterion))
            known = way.move
        return tap

    return [follow(tap) for tap in taps]


def near_end(way: Forwarding) -> dict[str, int]:
    return {"evaluator_id": way.evaluator_id, "day_id": way.from_day_id, "player_id": way.from_player}


def far_end(way: Forwarding) -> dict[str, int]:
    return {"evaluator_id": way.evaluator_id, "day_id": way.to_day_id, "player_id": way.to_player}


def counterpart(criterion: Criterion, tryout_id: int) -> Criterion:
    """Another tryout's criterion of the same name and scale. If it has none, an archived one keeps the scores."""
    for candidate in Criterion.objects.filter(tryout=tryout_id).order_by("archived", "pk"):
        is_alike = fold(candidate.name) == fold(criterion.name) and candidate.gauge.key == criterion.gauge.key
        # Scores that were replaced by converted ones must not come to count again.
        if is_alike and (candidate.archived or criterion.replaced_by_id is None):
            return candidate
    kept = Criterion(tryout_id=tryout_id, name=criterion.name, weight=criterion.weight, position=criterion.position)
    kept.gauge, kept.archived = criterion.gauge, True
    kept.save()
    return kept
