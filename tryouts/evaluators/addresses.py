"""Whether the address in evaluators' links will open on their phones."""

from typing import Any

from rosters.web.addresses import is_loopback, opens_from_anywhere, site_address
from rosters.web.requests import WebRequest
from tryouts.models import Tryout


def address_facts(request: WebRequest, tryout: Tryout) -> dict[str, Any]:
    address = site_address(request)
    printed = tryout.assignments.active().exclude(evaluator__printed_address__in=["", address])
    return {
        "address": address,
        "is_loopback": is_loopback(address),
        "is_local": not opens_from_anywhere(address),
        "printed_addresses": sorted(set(printed.values_list("evaluator__printed_address", flat=True))),
    }
