"""For `split` and `rate`, which need no database, pages or models, and start faster without them."""

INSTALLED_APPS: list[str] = []
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
LOGGING_CONFIG = None
