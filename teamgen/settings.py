"""Settings come from the environment; docs/settings.md describes each one."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from teamgen.data_folder import data_folder, stored_secret


def _is_on(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in {"1", "true", "yes", "on"}


_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEAMGEN_DATA_DIR = data_folder()
TEAMGEN_URL = os.environ.get("TEAMGEN_URL", "").strip().rstrip("/")
TEAMGEN_OPEN_SIGNUP = _is_on("TEAMGEN_OPEN_SIGNUP")
# Turned on by `teamgen serve --lan`.
TEAMGEN_LAN = False

DEBUG = _is_on("TEAMGEN_DEBUG")
SECRET_KEY = os.environ.get("TEAMGEN_SECRET_KEY") or stored_secret()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _public_host := urlsplit(TEAMGEN_URL).hostname:
    ALLOWED_HOSTS.append(_public_host)
    CSRF_TRUSTED_ORIGINS = [TEAMGEN_URL]

INSTALLED_APPS = [
    "teamgen.site",
    "teamgen.draws",
    "tryouts",
    "rosters",
    "rosters.leagues",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "teamgen.site.middleware.ContentSecurityPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "teamgen.site.middleware.TimeZoneMiddleware",
    "rosters.leagues.middleware.GuestMiddleware",
    "rosters.leagues.middleware.AudienceMiddleware",
    "rosters.leagues.middleware.UserErrorMiddleware",
]

ROOT_URLCONF = "teamgen.urls"
WSGI_APPLICATION = "teamgen.wsgi.application"
FORM_RENDERER = "teamgen.site.form_renderer.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "teamgen.site.templatetags.components",
            ],
        },
    }
]

DATABASES: dict[str, Any]
if _database_url := os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.parse(_database_url, conn_max_age=600, conn_health_checks=True)}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": TEAMGEN_DATA_DIR / "teamgen.sqlite3"}}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["CONN_MAX_AGE"] = 600
    DATABASES["default"]["OPTIONS"] = {
        # A transaction that starts as a reader fails at once, rather than waits, when it turns into a writer.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "leagues.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "leagues:sign_in"
LOGIN_REDIRECT_URL = "site:front"
LOGOUT_REDIRECT_URL = "site:front"

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = TEAMGEN_URL.startswith("https://")
SECURE_REFERRER_POLICY = "same-origin"
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024
# Uploads carry medical and payment details, so they never touch the disk.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
