import re
from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]

from rosters.common.limits import MAX_BYTES
from rosters.web.requests import WebRequest
from teamgen.site.refusals import refuse

POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)

ANY_STATIC_VERSION = re.compile(r"^/static/([0-9a-f]{10}/)?")

_known_time_zones = cache(available_timezones)


class ContentSecurityPolicyMiddleware:
    def __init__(self, get_response: Callable[[WebRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: WebRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response


class TimeZoneMiddleware:
    """Show times in the zone that the browser reported, so that nobody has to set one."""

    def __init__(self, get_response: Callable[[WebRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: WebRequest) -> HttpResponse:
        zone = request.COOKIES.get("time_zone")
        with timezone.override(zone if zone and zone in _known_time_zones() else None):
            return self.get_response(request)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Browsers keep this release's files for a year. A page left open over an upgrade gets today's, not to keep."""

    def __call__(self, request: WebRequest) -> HttpResponse:
        current = ANY_STATIC_VERSION.sub(self.static_prefix, request.path_info)
        is_outdated = current != request.path_info and current in self.files
        response: HttpResponse = self.serve(self.files[current], request) if is_outdated else super().__call__(request)
        if is_outdated:
            response.headers["Cache-Control"] = "no-cache"
        return response


class RefusalMiddleware:
    """Say why a request was too large or had the wrong method, where Django would answer with a bare page."""

    def __init__(self, get_response: Callable[[WebRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: WebRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            reason = _("That is too large to send. The limit is %(limit)d MB. Save just the columns that you need.")
            return refuse(request, reason % {"limit": MAX_BYTES // 2**20}, status=413)
        response = self.get_response(request)
        if response.status_code == 405 and request.method == "GET":
            response.content = refuse(request, _("This address belongs to a button, not a page."), status=405).content
        return response
