"""Links that set a new password. Each works once, since it is signed with the password that it replaces."""

import logging
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from rosters.leagues.models import User

logger = logging.getLogger(__name__)


def can_send_mail() -> bool:
    # A link is never built from the request's Host header, which the sender chooses.
    return bool(settings.EMAIL_HOST and settings.TEAMGEN_URL)


def reset_token(user: User) -> str:
    return f"{user.pk}-{default_token_generator.make_token(user)}"


def user_for(token: str) -> User | None:
    pk, _dash, signature = token.partition("-")
    user = User.objects.filter(pk=int(pk), is_active=True).first() if pk.isdecimal() and len(pk) < 19 else None
    return user if user and default_token_generator.check_token(user, signature) else None


def send_reset_link(*, email: str) -> None:
    """Says nothing of whether the address has an account, even when the mail server fails."""
    user = User.objects.filter(email=email.lower(), is_active=True).first()
    if user is None:
        return
    context = {
        "site": urlsplit(settings.TEAMGEN_URL).netloc,
        "link": settings.TEAMGEN_URL + reverse("leagues:new_password", args=[reset_token(user)]),
    }
    body = render_to_string("rosters/leagues/password_reset_mail.txt", context)
    try:
        send_mail(_("A new password for teamgen"), body, None, [user.email])
    except OSError:
        logger.exception("A password reset could not be sent. Try `teamgen sendtestemail ADDRESS`.")


def set_password(*, user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
