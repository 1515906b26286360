"""What the browser paints. Its canvas has the device's fonts, which cover the scripts that its owner reads."""

import json

from teamgen.draws.exports.handout import Handout


def as_picture_data(handout: Handout, *, filename: str) -> str:
    teams = [
        {
            "name": team.name,
            "colour": team.colour,
            "caption": team.caption,
            "players": [{"name": line.name, "detail": line.detail} for line in team.lines],
        }
        for team in handout.teams
    ]
    return json.dumps({"filename": filename, "title": handout.title, "summary": handout.summary, "teams": teams})
