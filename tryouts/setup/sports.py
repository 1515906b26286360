"""Criteria to start from. A tryout gets its own copy, in the coordinator's language."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tryouts.rating.gauges import USUAL_SCALE, Gauge

Text = str | Promise


@dataclass(frozen=True)
class Skill:
    name: Text
    weight: int
    looks_like_1: Text
    looks_like_3: Text
    looks_like_5: Text
    gauge: Gauge = USUAL_SCALE


@dataclass(frozen=True)
class Sport:
    name: Text
    skills: tuple[Skill, ...]
    # The role that decides games, whose players' ratings a draw evens out. `rosters.matching.roles` knows these words.
    key_role: str = ""


_ATHLETICISM = Skill(
    _("Athleticism"),
    1,
    _("Slow to start, stop and turn"),
    _("Keeps up with the group"),
    _("Among the quickest, and balanced at full speed"),
)
_GAME_SENSE = Skill(
    _("Game sense"),
    2,
    _("Follows the play and needs telling where to be"),
    _("Usually in the right place, a moment late"),
    _("Sees the next play early and finds space"),
)
_EFFORT = Skill(
    _("Effort"),
    1,
    _("Drifts out of drills and stops after a mistake"),
    _("Listens and works most of the time"),
    _("Works to the end and uses advice at once"),
)

# For a coach who has had a season to watch.
ANY_SPORT = (
    Skill(
        _("Skill"),
        3,
        _("Still learning the basics"),
        _("As able as most of this age"),
        _("Among the best of this age"),
    ),
    _GAME_SENSE,
    _ATHLETICISM,
)

_SOCCER = (
    Skill(
        _("Ball control"),
        2,
        _("The ball bounces away at the first touch"),
        _("Controls and dribbles when given time"),
        _("Keeps it close under pressure, head up"),
    ),
    Skill(
        _("Passing"),
        2,
        _("Kicks without a target"),
        _("Short passes arrive with the stronger foot"),
        _("Well-weighted passes on the move, either foot"),
    ),
    Skill(
        _("Shooting"),
        1,
        _("Toe-pokes or misses the ball"),
        _("Hits the target from a still ball"),
        _("Places a moving ball with power"),
    ),
    _ATHLETICISM,
    _GAME_SENSE,
)
_BASEBALL = (
    Skill(
        _("Hitting"),
        3,
        _("Steps away and seldom makes contact"),
        _("Puts about half of good pitches in play"),
        _("Balanced swing and hard contact nearly every time"),
    ),
    Skill(
        _("Throwing"),
        2,
        _("Throws fall short or wide"),
        _("Reaches the base with an arc"),
        _("Flat, quick throws to the chest"),
    ),
    Skill(
        _("Fielding"),
        2,
        _("Turns away from the ball"),
        _("Handles balls hit straight at them"),
        _("Moves to the ball and comes up ready to throw"),
    ),
    Skill(
        _("Pitching"),
        2,
        _("Seldom reaches the plate"),
        _("About half are strikes"),
        _("Strikes with pace, from the same motion each time"),
    ),
    Skill(
        _("Running"),
        1,
        _("Slow, and eases up before the base"),
        _("Average pace, runs through first"),
        _("Fast from the first step, with tight turns"),
    ),
)
_BASKETBALL = (
    Skill(
        _("Ball handling"),
        2,
        _("Watches the ball and often loses it"),
        _("Secure with the stronger hand"),
        _("Changes hand and pace under pressure, head up"),
    ),
    Skill(
        _("Shooting"),
        2,
        _("Struggles to reach the rim"),
        _("Makes lay-ups and some close shots"),
        _("Finishes on both sides and scores from range"),
    ),
    Skill(
        _("Defence"),
        2,
        _("Stands upright and loses their player"),
        _("Stays in front for a dribble or two"),
        _("Stops drives, helps and boxes out"),
    ),
    _ATHLETICISM,
    _GAME_SENSE,
)
_HOCKEY = (
    Skill(
        _("Skating"),
        3,
        _("Short steps, and needs the boards to stop"),
        _("Steady forwards, stops on one side"),
        _("Fast both ways, with crossovers and sharp stops"),
    ),
    Skill(
        _("Puck control"),
        2,
        _("Pushes the puck ahead and loses it"),
        _("Carries it in open ice, looking down"),
        _("Protects it at speed, head up"),
    ),
    Skill(
        _("Passing"),
        1,
        _("Slaps at the puck, and passes bounce off"),
        _("Gives and takes forehand passes"),
        _("On the tape in stride, forehand and backhand"),
    ),
    Skill(
        _("Shooting"),
        1,
        _("Slides the puck weakly"),
        _("Lifts a wrist shot on target"),
        _("Quick, hard release to the corners"),
    ),
    _GAME_SENSE,
)
_VOLLEYBALL = (
    Skill(
        _("Serving"),
        2,
        _("Seldom clears the net"),
        _("Most serves land in"),
        _("Firm overhand serves to a chosen spot"),
    ),
    Skill(
        _("Passing"),
        3,
        _("Swings the arms, and the ball goes anywhere"),
        _("Keeps an easy ball in play"),
        _("Moves early and passes hard serves to the setter"),
    ),
    Skill(
        _("Setting"),
        1,
        _("Catches or slaps the ball"),
        _("Clean hands when the ball comes to them"),
        _("Hittable sets in either direction"),
    ),
    Skill(
        _("Hitting"),
        2,
        _("Mistimes the ball, with no approach"),
        _("Sends a standing hit over and in"),
        _("Full approach, and hits down into space"),
    ),
    _GAME_SENSE,
)
_ULTIMATE = (
    Skill(
        _("Throwing"),
        3,
        _("The disc wobbles or turns over"),
        _("Reliable backhand, and a short forehand"),
        _("Both sides, long or around a mark, in wind"),
    ),
    Skill(
        _("Catching"),
        2,
        _("Drops easy passes"),
        _("Safe with two hands at chest height"),
        _("Reads the flight and catches at full stretch"),
    ),
    Skill(
        _("Defence"),
        1,
        _("Loses their player"),
        _("Stays close and holds the force"),
        _("Takes away the first cut and gets blocks"),
    ),
    _ATHLETICISM,
    _GAME_SENSE,
)
_GENERAL = (
    Skill(
        _("Skill"),
        2,
        _("New to the basics"),
        _("Does the basics well when given time"),
        _("Does them at speed and under pressure"),
    ),
    _ATHLETICISM,
    _GAME_SENSE,
    _EFFORT,
)

SPORTS = {
    "soccer": Sport(_("Soccer"), _SOCCER, "goalkeeper"),
    "baseball": Sport(_("Baseball and softball"), _BASEBALL, "pitcher"),
    "basketball": Sport(_("Basketball"), _BASKETBALL, "guard"),
    "hockey": Sport(_("Hockey"), _HOCKEY, "goalie"),
    "volleyball": Sport(_("Volleyball"), _VOLLEYBALL, "setter"),
    "ultimate": Sport(_("Ultimate"), _ULTIMATE, "handler"),
    "general": Sport(_("General"), _GENERAL),
}
