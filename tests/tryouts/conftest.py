import pytest

from tests.tryouts.pitch import Pitch


@pytest.fixture
def pitch(roster):
    return Pitch(roster)


@pytest.fixture
def phone(pitch):
    return pitch.phone()
