"""Getting phones to reach the server, and what to do when one cannot."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods

from rosters.common.errors import UserError
from rosters.leagues.access import Audience, audience, author
from rosters.web.addresses import choose_lan_address, is_loopback, lan_addresses
from rosters.web.requests import WebRequest
from rosters.web.responses import go_to
from tryouts.evaluators.addresses import address_facts
from tryouts.lookups import with_tryout
from tryouts.models import Tryout
from tryouts.phones.deliveries import receive_file
from tryouts.phones.forms import AddressForm, PhoneFileForm


@audience(Audience.COORDINATOR)
@require_http_methods(["GET", "POST"])
@with_tryout
def phone_test(request: WebRequest, tryout: Tryout) -> HttpResponse:
    if request.method == "POST":
        if settings.TEAMGEN_LAN:
            choose_lan_address(AddressForm.read(request)["address"])
        return go_to(request, "phones:phone_test", tryout.roster_id)
    facts, path = address_facts(request, tryout), reverse("phones:phone_check")
    others = lan_addresses() if settings.TEAMGEN_LAN and not settings.TEAMGEN_URL else []
    context = {
        "roster": tryout.roster,
        "link": facts["address"] + path,
        "is_encrypted": facts["address"].startswith("https://"),
        "is_off_network": settings.TEAMGEN_LAN and is_loopback(facts["address"]),
        "other_addresses": [other for other in others if other != urlsplit(facts["address"]).hostname],
    }
    return render(request, "tryouts/phones/phone_test.html", context | facts)


@audience(Audience.PUBLIC)
@require_GET
def phone_check(request: WebRequest) -> HttpResponse:
    return render(request, "tryouts/phones/phone_check.html")


@audience(Audience.COORDINATOR)
@require_http_methods(["GET", "POST"])
@with_tryout
def phone_file(request: WebRequest, tryout: Tryout) -> HttpResponse:
    form = PhoneFileForm(request.POST, request.FILES) if request.method == "POST" else PhoneFileForm()
    summary = None
    if form.is_valid():
        try:
            content = form.cleaned_data["file"].read()
            summary = receive_file(league=tryout.roster.league, content=content, author=author(request))
        except UserError as error:
            form.add_error("file", str(error))
    return render(
        request, "tryouts/phones/phone_file.html", {"roster": tryout.roster, "form": form, "summary": summary}
    )
