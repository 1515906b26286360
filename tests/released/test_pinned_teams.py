import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.released.files import ENGINE_1, read_json

PINNED = read_json(ENGINE_1 / "teams.json")


@pytest.mark.parametrize("arguments", PINNED)
def test_split_gives_the_teams_that_it_gave(arguments):
    file, *flags = arguments.split()
    output = StringIO()
    call_command("split", ENGINE_1 / file, *flags, "--format", "json", stdout=output)
    teams = json.loads(output.getvalue())["teams"]
    found = [(team["name"], sorted(player["name"] for player in team["players"])) for team in teams]
    assert found == list(PINNED[arguments].items())
