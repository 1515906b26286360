from teamgen.draws.making.start import draw_now
from tests.teamgen.draws.factories import add_players, change, position_of, teams_now

RATINGS = {"Ana": 95, "Bo": 90, "Cal": 80, "Dee": 70, "Eli": 65, "Fay": 55, "Gus": 40, "Hal": 30}
A_AND_B = [{"name": "Gold", "teams": 1, "size": 2, "key": "a"}, {"name": "Silver", "teams": 2, "size": 2, "key": "b"}]


def tiered(roster, ratings=RATINGS, tiers=A_AND_B):
    """Ana and Bo in Gold, the next four in Silver, and Gus and Hal not placed."""
    add_players(roster, ratings)
    roster.change_options(tiers=tiers)
    return draw_now(roster=roster)


def tiers_of(draw):
    found = {}
    for member in teams_now(draw).members:
        tier = draw.tier_of(member.team)
        found.setdefault(tier.name if tier else "", []).append(member.name)
    return {name: " ".join(names) for name, names in found.items()}


def exchange(client, draw, name, other, **data):
    return change(client, "move", draw, player=position_of(draw, name), other=position_of(draw, other), **data)
