from django.apps import AppConfig
from django.core import checks

from teamgen.site.checks import SETTINGS, check_settings


class SiteConfig(AppConfig):
    name = "teamgen.site"

    def ready(self) -> None:
        checks.register(check_settings, SETTINGS)
