from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class WebRequest(HttpRequest):
    """For annotations: a request as views get it, with what the middleware has added."""

    htmx: HtmxDetails
