"""Who may do how much. Evaluators, families and signed-in coordinators are never throttled.

What one address may do is what a whole field of phones may do one by one, so sharing an address blocks nobody.
"""

from datetime import timedelta

from rosters.leagues.models import League, User
from rosters.web.requests import WebRequest
from teamgen.site.throttling.allowances import Allowance, Charge, network_of

PHONES_AN_ADDRESS = 50
MEGABYTE = 1024 * 1024
MINUTE, QUARTER, HOUR, DAY = timedelta(minutes=1), timedelta(minutes=15), timedelta(hours=1), timedelta(days=1)

WRONG_PASSWORDS = Allowance("wrong passwords", 10, QUARTER)
# Far more than from one address, so that a stranger cannot lock a coordinator out.
WRONG_PASSWORDS_FROM_ANYWHERE = WRONG_PASSWORDS.times(10)
RESET_MAILS = Allowance("reset mails", 5, HOUR)
SIGN_UPS = Allowance("sign-ups", 10, HOUR)
NEW_GUESTS = Allowance("new guests", 10, HOUR)
GUEST_CHANGES = Allowance("changes", 600, MINUTE)
GUEST_DRAWS = (Allowance("draws a minute", 30, MINUTE), Allowance("draws an hour", 300, HOUR))
GUEST_GROWTH = Allowance("bytes stored", 5 * MEGABYTE, DAY)
GUEST_TIME = Allowance("milliseconds in requests", 15_000, MINUTE)
# Saving 5,000 players keeps SQLite from saving a score for a second, so that must stay rare while phones are scoring.
GUEST_TIME_IN_A_TRYOUT = Allowance("milliseconds beside a tryout", 1_500, MINUTE)


def _shared(allowance: Allowance, request: WebRequest, amount: int = 1) -> Charge:
    return Charge(allowance.times(PHONES_AN_ADDRESS), network_of(request), amount)


def for_a_password(request: WebRequest, email: str) -> list[Charge]:
    # With the password's hash, so that setting a new one lifts the wait.
    stored = User.objects.filter(email=email.replace("\0", "")).values_list("password", flat=True).first()
    account = f"{email} {stored}"
    return [
        Charge(WRONG_PASSWORDS, f"{account} {network_of(request)}"),
        Charge(WRONG_PASSWORDS_FROM_ANYWHERE, account),
        _shared(WRONG_PASSWORDS, request),
    ]


def for_a_reset_mail(request: WebRequest, email: str) -> list[Charge]:
    return [Charge(RESET_MAILS, email), _shared(RESET_MAILS, request)]


def for_a_sign_up(request: WebRequest) -> list[Charge]:
    return [_shared(SIGN_UPS, request)]


def for_a_guest(request: WebRequest, league: League | None, *, draws: bool) -> list[Charge]:
    allowances = [GUEST_CHANGES, *(GUEST_DRAWS if draws else ())]
    own = [Charge(allowance, str(league.pk)) for allowance in allowances] if league else []
    return own + [_shared(allowance, request) for allowance in allowances]


def for_growth(request: WebRequest, *, guests: int, size: int) -> list[Charge]:
    return [_shared(NEW_GUESTS, request, guests), _shared(GUEST_GROWTH, request, size)]


def for_time(request: WebRequest, guest: int, milliseconds: int = 0) -> Charge:
    return Charge(GUEST_TIME, _payer(request, guest), milliseconds)


def for_time_in_a_tryout(request: WebRequest, guest: int, milliseconds: int = 0) -> list[Charge]:
    """The guest's own, and the one that all guests share."""
    return [Charge(GUEST_TIME_IN_A_TRYOUT, payer, milliseconds) for payer in (_payer(request, guest), "all")]


def _payer(request: WebRequest, guest: int) -> str:
    """Somebody who has no lists yet, and so no id, goes by their address."""
    return str(guest or network_of(request))
