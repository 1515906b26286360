import logging

import pytest
from django.db import IntegrityError, OperationalError, transaction

from teamgen.logs import DiscreetFormatter
from tests.factories import UserFactory

NAME = "Zephyrine"


@pytest.fixture(autouse=True)
def discreet(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())


def test_the_site_logs_through_this_formatter():
    assert any(
        type(handler) is logging.StreamHandler and isinstance(handler.formatter, DiscreetFormatter)
        for handler in logging.getLogger().handlers
    )


def test_a_crash_logs_its_route_and_place_but_not_its_link_or_message(client, db, monkeypatch, caplog):
    def crash(*_arguments):
        try:
            {}[NAME]
        except KeyError as error:
            raise ValueError(f"No rating for {NAME}") from error

    monkeypatch.setattr("rosters.leagues.passwords.user_for", crash)
    client.raise_request_exception = False
    client.get(f"/password-reset/{NAME}/?q={NAME}")
    for wanted in (
        "500 Internal Server Error, GET /password-reset/<slug:token>/",
        "KeyError",
        "ValueError",
        "in crash",
    ):
        assert wanted in caplog.text
    assert NAME not in caplog.text


def test_a_database_error_keeps_its_values_to_itself(db, caplog):
    UserFactory(email=NAME)
    with pytest.raises(IntegrityError) as caught, transaction.atomic():
        UserFactory(email=NAME)
    for error in (caught.value, OperationalError(f"database is locked\nDETAIL: {NAME}")):
        logging.getLogger("teamgen").error("Failed.", exc_info=error)
    assert "IntegrityError" in caplog.text
    assert "database is locked" in caplog.text
    assert NAME not in caplog.text


@pytest.mark.parametrize(
    ("logger", "message", "values", "logged"),
    [
        ("waitress", f"Exception while serving /t/{NAME}/", (), "Exception while serving"),
        ("waitress", f"Exception while serving {NAME}", (), "Exception while serving"),
        ("waitress", f"uncaptured python exception, closing channel <x> ({NAME})", (), "closing channel"),
        ("teamgen.draws", "Draw %d failed for %s.", (7, NAME), "Draw 7 failed for [hidden]."),
    ],
)
def test_only_numbers_are_filled_into_a_message(caplog, logger, message, values, logged):
    logging.getLogger(logger).error(message, *values)
    assert caplog.text.strip().endswith(logged)
