import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.released.files import ENGINE_1, ENGINE_2, read_json

THEN, NOW = read_json(ENGINE_1 / "teams.json"), read_json(ENGINE_2 / "teams.json")


@pytest.mark.parametrize("arguments", THEN)
def test_split_gives_the_teams_that_it_gave(arguments):
    file, *flags = arguments.split()
    output = StringIO()
    call_command("split", ENGINE_1 / file, *flags, "--format", "json", stdout=output)
    teams = json.loads(output.getvalue())["teams"]
    found = [(team["name"], sorted(player["name"] for player in team["players"])) for team in teams]
    assert found == list((THEN | NOW)[arguments].items())


def test_the_methods_that_can_be_followed_by_hand_have_not_changed():
    assert [arguments for arguments in NOW if "fairest" not in arguments and "--repair" not in arguments] == []
