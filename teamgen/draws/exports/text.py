from teamgen.draws.exports.handout import Handout, HandoutTeam


def as_text(handout: Handout) -> str:
    """For a group chat: short lines, and nothing that needs columns to line up."""
    heading = "\n".join(filter(None, [handout.title, handout.summary]))
    return "\n\n".join([heading, *map(_team, handout.teams)]) + "\n"


def _team(team: HandoutTeam) -> str:
    players = [f"• {line.name} ({line.detail})" if line.detail else f"• {line.name}" for line in team.lines]
    return "\n".join([f"{team.name} ({team.caption})", *players])
