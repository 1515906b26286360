"""Letters on their way. All that is known of one is in its row, so any server process can send it at any time.

A letter is taken by putting off its time, and marked as sent once the mail server has confirmed it. One that was cut
off in between comes round again, with the same Message-ID.
"""

import logging
import smtplib
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from rosters.common.text import tidy
from rosters.leagues.models import League
from teamgen.site.messages.fields import fields_in, filled, filled_subject
from teamgen.site.messages.notices import Notice, notices_for, recipient_of
from teamgen.site.models import Letter, Message

# Longer than a mail server can take over one letter before `EMAIL_TIMEOUT` ends each of its steps.
TAKEN_FOR = timedelta(minutes=3)
PAUSES = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240, 720))
MOST_A_DAY = 5000

logger = logging.getLogger(__name__)


def waiting_letters() -> QuerySet[Letter]:
    return Letter.objects.filter(status=Letter.Status.WAITING)


@transaction.atomic
def post(*, message: Message, to: Sequence[tuple[Notice, str]]) -> None:
    """`to` has each notice with one of its addresses."""
    today = Letter.objects.filter(message__league=message.league, created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() + len(to) > MOST_A_DAY:
        text = _("A league can send up to %(limit)s messages a day. Write to one division at a time, or wait.")
        raise UserError(text % {"limit": f"{MOST_A_DAY:,}"})
    message.save()
    Letter.objects.bulk_create(
        Letter(message=message, team=each.team, player=each.player, coach=each.coach, mark=each.mark, address=address)
        for each, address in to
    )


def stop(*, league: League) -> None:
    _give_up(waiting_letters().filter(team__roster__league=league), _("Sending was stopped."))


def hold_after_a_restore() -> None:
    """What waited when the backup was made has most likely gone out since."""
    _give_up(waiting_letters(), _("It was waiting in a backup that has been restored, and may have been sent already."))


def send_what_is_due() -> None:
    """Stops at trouble with the mail server itself, which puts off all that are due."""
    connection = mail.get_connection()
    try:
        while letter := _take_one():
            try:
                _send(letter, connection)
            except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as error:
                _note_refusal(letter, error)
            except ValueError:
                _give_up(_only(letter), _("Mail cannot go to this address."))
            except OSError as error:
                logger.warning("The mail server failed: %s", type(error).__name__)
                _put_off_all(letter, _("The mail server failed: %s") % _said(error))
                return
    finally:
        with suppress(OSError):
            connection.close()


def _take_one() -> Letter | None:
    related = waiting_letters().select_related("message__author", "team__roster__league")
    while letter := related.filter(due_at__lte=timezone.now()).order_by("pk").first():
        untaken = waiting_letters().filter(pk=letter.pk, tries=letter.tries)
        if untaken.update(tries=F("tries") + 1, due_at=timezone.now() + TAKEN_FOR):
            letter.tries += 1
            return letter
    return None


def _send(letter: Letter, connection: BaseEmailBackend) -> None:
    message = letter.message
    notice = message and _still_true(letter, message)
    if not message or not notice:
        _give_up(_only(letter), _("The teams, the link or the address changed before it went out."))
        return
    email = mail.EmailMessage(
        filled_subject(message.subject, notice.values),
        filled(message.body, notice.values),
        to=[letter.address],
        reply_to=[message.author.email] if message.author else [],
        headers={"Message-ID": f"<{letter.key.hex}@{urlsplit(settings.TEAMGEN_URL).hostname}>"},
        connection=connection,
    )
    connection.open()
    email.send()
    Letter.objects.filter(pk=letter.pk).update(status=Letter.Status.SENT, error="")


def _still_true(letter: Letter, message: Message) -> Notice | None:
    recipient = recipient_of(letter.player_id, letter.coach_id, letter.team_id)
    needs_a_link = "link" in fields_in(message.subject + message.body)
    for notice in notices_for(letter.team.roster, message.audience, settings.TEAMGEN_URL):
        if (notice.recipient, notice.mark) == (recipient, letter.mark) and letter.address in notice.addresses:
            return notice if notice.values["link"] or not needs_a_link else None
    return None


def _note_refusal(letter: Letter, error: smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError) -> None:
    if isinstance(error, smtplib.SMTPDataError):
        code, answer = error.smtp_code, error.smtp_error
    else:
        code, answer = next(iter(error.recipients.values()))
    text = _("The mail server refused it: %s") % f"{code} {_said(answer)}"
    if code >= 500:
        _give_up(_only(letter), text)
    else:
        _put_off(_only(letter), letter.tries, text)


def _put_off_all(letter: Letter, error: str) -> None:
    """Or each in turn would wait for the same server."""
    due = waiting_letters().filter(due_at__lte=timezone.now())
    for tries in set(due.values_list("tries", flat=True)):
        _put_off(due.filter(tries=tries), tries + 1, error)
    _put_off(_only(letter), letter.tries, error)


def _put_off(letters: QuerySet[Letter], tries: int, error: str) -> None:
    if tries > len(PAUSES):
        _give_up(letters, error)
    else:
        letters.update(tries=tries, due_at=timezone.now() + PAUSES[tries - 1], error=error[:300])


def _give_up(letters: QuerySet[Letter], error: str) -> None:
    letters.update(status=Letter.Status.FAILED, error=error[:300])


def _only(letter: Letter) -> QuerySet[Letter]:
    return waiting_letters().filter(pk=letter.pk)


def _said(answer: object) -> str:
    return tidy(answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer))
