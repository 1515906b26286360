"""Measured drills and a goalie's or pitcher's own criteria, to add to those of a sport."""

from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from tryouts.rating.gauges import Measure, Scale
from tryouts.setup.sports import Skill, Text


@dataclass(frozen=True)
class ReadySet:
    name: Text
    skills: tuple[Skill, ...]
    # For a role's own sheet: the role, and the criteria of others that it is not scored on.
    role: Text = ""
    excused: tuple[Text, ...] = ()


def _drill(name: Text, measure: Measure, how: Text, weight: int = 1) -> Skill:
    return Skill(name, weight, "", how, "", measure)


def _most(unit: str, attempts: int) -> Measure:
    return Measure(unit, lower_is_better=False, attempts=attempts)


def _of_ten(unit: str) -> Measure:
    return Measure(unit, lower_is_better=False, ends=Scale(Decimal(0), Decimal(10)))


# Times and distances depend too much on age for a stated worst and best.
_TIME = Measure(attempts=2)
_SPRINT = _drill(_("Sprint"), _TIME, _("20 metres from a standing start"))
_SKATES = (
    _drill(_("Forward skate"), _TIME, _("Goal line to the far blue line, from a standing start")),
    _drill(_("Backward skate"), _TIME, _("Goal line to the red line, backwards all the way")),
    _drill(_("Weave with the puck"), _TIME, _("Round five cones and back, fetching a lost puck")),
)
_SLALOM = _drill(_("Dribbling slalom"), _TIME, _("Through six cones two metres apart, and back"))
_JUGGLING = _drill(_("Juggling"), _most("touches", 3), _("Touches before the ball drops, in up to a minute"))

_DRILLS = {
    "soccer": ReadySet(_("Soccer drills"), (_SPRINT, _SLALOM, _JUGGLING)),
    "baseball": ReadySet(
        _("Baseball and softball drills"),
        (
            _drill(_("Home to first"), _TIME, _("From the swing until the foot lands on first")),
            _drill(_("Throwing speed"), _most("mph", 3), _("From shortstop to first, by radar")),
        ),
    ),
    "basketball": ReadySet(
        _("Basketball drills"),
        (
            _drill(_("Court sprint"), _TIME, _("Baseline to the far free-throw line")),
            _drill(_("Lay-ups"), _most("made", 1), _("In 30 seconds, changing sides after each")),
            _drill(_("Free throws"), _of_ten("made"), _("Ten shots")),
        ),
    ),
    "hockey": ReadySet(_("Hockey drills"), _SKATES),
    "volleyball": ReadySet(
        _("Volleyball drills"),
        (
            _drill(_("Approach jump"), _most("cm", 3), _("The height touched after a full approach")),
            _drill(_("Serves in"), _of_ten("in"), _("Ten serves")),
            _drill(_("Shuttle run"), _TIME, _("Sideline to sideline, four times")),
        ),
    ),
    "ultimate": ReadySet(
        _("Ultimate drills"),
        (
            _SPRINT,
            _drill(_("Longest throw"), _most("m", 3), _("To where it lands, inside the field")),
        ),
    ),
    "general": ReadySet(
        _("General drills"),
        (
            _SPRINT,
            _drill(_("Standing jump"), _most("cm", 3), _("From both feet, to the nearer heel")),
        ),
    ),
}
_KEEPER = (
    Skill(
        _("Handling"),
        3,
        _("Pats the ball down or lets it through"),
        _("Holds shots that come straight"),
        _("Holds hard shots and high crosses"),
    ),
    Skill(
        _("Shot stopping"),
        3,
        _("Stays on their feet and watches"),
        _("Gets down to one side"),
        _("Dives both ways, and is up for the rebound"),
    ),
    Skill(
        _("Goal positioning"),
        2,
        _("Rooted to the line"),
        _("Moves with the ball, and leaves the near post"),
        _("Narrows the angle and calls the defence"),
    ),
)
_GOALIE = (
    Skill(
        _("Crease movement"),
        3,
        _("Loses their stance when they move"),
        _("Shuffles in balance, and is slow to get up"),
        _("Post to post in control, set before the shot"),
    ),
    Skill(
        _("Angles"),
        2,
        _("Deep in the net and off line"),
        _("Square to shots from in front"),
        _("Square and at the right depth through passes"),
    ),
    Skill(
        _("Saves and rebounds"),
        3,
        _("Looks away from the puck"),
        _("Stops the first shot, and leaves it in front"),
        _("Holds it or steers it to the corner"),
    ),
)
_PITCHER = (
    _drill(_("Pitch speed"), _most("mph", 3), _("Fastballs from the mound, by radar"), weight=2),
    _drill(_("Strikes"), _of_ten("strikes"), _("Ten pitches to a catcher"), weight=2),
    Skill(
        _("Delivery"),
        1,
        _("All arm, and falls off the mound"),
        _("Balanced, with a release that varies"),
        _("The same stride and release every time"),
    ),
)
_SHEETS = {
    "soccer": ReadySet(
        _("Goalkeeper’s sheet"),
        _KEEPER,
        _("Goalkeeper"),
        (_("Ball control"), _("Shooting"), _SLALOM.name, _JUGGLING.name),
    ),
    "baseball": ReadySet(_("Pitcher’s sheet"), _PITCHER, _("Pitcher"), (_("Pitching"),)),
    "hockey": ReadySet(
        _("Goalie’s sheet"),
        _GOALIE,
        _("Goalie"),
        (_("Skating"), _("Puck control"), _("Passing"), _("Shooting"), *(skate.name for skate in _SKATES)),
    ),
}

READY_SETS = {f"{sport}-drills": drills for sport, drills in _DRILLS.items()}
READY_SETS |= {f"{sport}-sheet": sheet for sport, sheet in _SHEETS.items()}
