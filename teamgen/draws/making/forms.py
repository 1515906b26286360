from django import forms

from rosters.web.forms import ActionForm, IdIfSent, Number, NumberIfSent, Pressed, Text


class MakeForm(ActionForm):
    rating_source = Text()


class AgainForm(ActionForm):
    # The index of a rule to give up.
    drop = NumberIfSent()
    anyway = Pressed()


class RepairForm(ActionForm):
    revision = Number()


class ChoiceForm(ActionForm):
    choice = Number()


class EvenOutForm(ActionForm):
    """What to even out: a role, or else one of the choices."""

    role = Text()
    by = forms.ChoiceField(choices=[(each, each) for each in ("genders", "totals", "averages")], required=False)


class LatecomerForm(ActionForm):
    """One of the list's players, or else a typed name."""

    revision = Number()
    player = IdIfSent()
    line = Text()
