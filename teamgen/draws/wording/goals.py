"""The goals of a draw in words, by their names in the engine's `Rank`."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class GoalWords(NamedTuple):
    # In a list of what a proof covers.
    name: Promise
    # After "would give", or in a list of what a change gains or costs.
    better: Promise
    worse: Promise


GOAL_WORDS = {
    "rules": GoalWords(_("the rules"), _("fewer broken rules or team sizes"), _("more broken rules")),
    "cover": GoalWords(_("cover for each role"), _("better cover for a role"), _("less cover for a role")),
    "heads": GoalWords(_("head counts"), _("more even head counts"), _("less even head counts")),
    "beyond_very_even": GoalWords(_("the gap"), _("a narrower gap"), _("a wider gap")),
    "measures": GoalWords(_("the further gaps"), _("narrower further gaps"), _("wider further gaps")),
    "levels": GoalWords(
        _("how the strongest and the weakest are spread"),
        _("a better spread of the strongest and the weakest"),
        _("a worse spread of the strongest and the weakest"),
    ),
    "requests": GoalWords(_("requests"), _("more requests granted"), _("fewer requests granted")),
    "repeats": GoalWords(_("earlier teammates"), _("fewer old teammates together"), _("more old teammates together")),
}
