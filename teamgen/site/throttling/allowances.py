"""Allowances that start afresh after a fixed time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rosters.web.requests import WebRequest
from teamgen.site.models import Tally


@dataclass(frozen=True)
class Allowance:
    name: str
    most: int
    period: timedelta

    def times(self, people: int) -> "Allowance":
        return Allowance(f"{self.name} of {people}", self.most * people, self.period)


@dataclass(frozen=True)
class Charge:
    allowance: Allowance
    payer: str
    amount: int = 1

    @property
    def key(self) -> str:
        return salted_hmac(self.allowance.name, self.payer.encode(errors="replace"), algorithm="sha256").hexdigest()


class ThrottledError(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = max(1, math.ceil(wait.total_seconds()))


@transaction.atomic
def spend(*, charges: Sequence[Charge], overdraw: bool = False) -> None:
    """Take all of the charges, or none: a refused request must not use up what its neighbours share."""
    now = timezone.now()
    # In one order, so that two requests never wait for each other's rows.
    for charge in sorted(charges, key=lambda charge: charge.key):
        ends_at = now + charge.allowance.period
        tally, _ = Tally.objects.select_for_update().get_or_create(key=charge.key, defaults={"ends_at": ends_at})
        if tally.ends_at <= now:
            tally.used, tally.ends_at = 0, ends_at
        if tally.used >= charge.allowance.most and not overdraw:
            raise ThrottledError(tally.ends_at - now)
        tally.used += charge.amount
        tally.save()


def seconds_to_wait(charges: Sequence[Charge]) -> int:
    """0 unless one of their allowances is used up. It only reads."""
    now, most = timezone.now(), {charge.key: charge.allowance.most for charge in charges}
    tallies = Tally.objects.filter(key__in=most, ends_at__gt=now)
    last_end = max((tally.ends_at for tally in tallies if tally.used >= most[tally.key]), default=now)
    return math.ceil((last_end - now).total_seconds())


def refund(*, charges: Sequence[Charge]) -> None:
    for charge in charges:
        Tally.objects.filter(key=charge.key, used__gte=charge.amount).update(used=F("used") - charge.amount)


def network_of(request: WebRequest) -> str:
    """The visitor's address. With IPv6 it is their whole /64, in which one household picks addresses freely."""
    given = str(request.META.get("REMOTE_ADDR", ""))
    try:
        address = ip_address(given.strip("[]"))
    except ValueError:
        return given
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
