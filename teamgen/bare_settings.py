"""For `split` and `rate`, which need no database, pages or models, and start a third faster without them."""

INSTALLED_APPS = ["teamgen.site"]
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
LOGGING_CONFIG = None
