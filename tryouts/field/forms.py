from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from rosters.importing.names import fold
from rosters.leagues.errors import UserError
from rosters.leagues.guards import GuardedForm
from rosters.models import Player, Roster
from rosters.namesakes import told_apart
from tryouts.field.evaluators import typed_names
from tryouts.field.fixes.walk_ons import days_here
from tryouts.models import Assignment, Day, Evaluator, Tryout


def offer(field: Any, things: QuerySet[Any], labels: dict[int, str] | None = None) -> None:
    """Let a field choose among these things only, sorted in Python as everywhere."""
    field.queryset = things
    ordered: list[Model] = list(things) if things.ordered else sorted(things, key=lambda thing: fold(str(thing)))
    choices = [(thing.pk, (labels or {}).get(thing.pk) or str(thing)) for thing in ordered]
    field.choices = choices if field.empty_label is None else [("", field.empty_label), *choices]


def labels_in(roster: Roster, day: Day | None = None) -> dict[int, str]:
    """Each player's name, with what tells namesakes apart and the day's bib."""
    labels = {player.pk: told_apart(player, roster) for player in roster.players.only("name", "roster")}
    for pk, bib in day.attendances.exclude(bib="").values_list("player", "bib") if day else []:
        labels[pk] = _("%(name)s (bib %(bib)s)") % {"name": labels[pk], "bib": bib}
    return labels


def _one(label: Any, **options: Any) -> Any:
    return forms.ModelChoiceField(None, label=label, **{"empty_label": _("Choose…"), **options})


def _several(label: Any, help_text: Any = "") -> Any:
    widget = forms.CheckboxSelectMultiple
    return forms.ModelMultipleChoiceField(None, label=label, help_text=help_text, required=False, widget=widget)


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names, one on each line or with commas between"),
        widget=forms.Textarea({"rows": 3}),
        required=False,
        max_length=30_000,
    )
    known = _several(_("Or from your other tryouts"))

    def __init__(self, data: Any = None, *, tryout: Tryout) -> None:
        super().__init__(data)
        here = tryout.assignments.filter(archived=False).values("evaluator")
        offer(self.fields["known"], tryout.roster.league.evaluators.filter(archived=False).exclude(pk__in=here))

    def clean(self) -> dict[str, Any]:
        try:
            typed = typed_names(self.cleaned_data.get("names", ""))
        except UserError as error:
            raise ValidationError(str(error)) from error
        ticked = [evaluator.name for evaluator in self.cleaned_data.get("known", [])]
        names = [*typed, *(name for name in ticked if fold(name) not in map(fold, typed))]
        if not names and not self.errors:
            raise ValidationError(_("Type at least one name."))
        return {"names": names}


class PartForm(GuardedForm, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    station = _several(_("Station"), _("Tick the criteria that they score. With none ticked, they score all of them."))
    group_bibs = forms.CharField(
        label=_("Group, by bib"),
        max_length=200,
        required=False,
        help_text=_("Such as 1-24, 30. With no bibs here and nobody ticked below, they score everyone."),
    )
    group = _several(_("Group, by name"))
    own_children = _several(_("Own children"))

    def __init__(self, data: Any = None, *, assignment: Assignment) -> None:
        evaluator, tryout = assignment.evaluator, assignment.tryout
        initial = {
            "name": evaluator.name,
            "station": list(assignment.station.all()),
            "group_bibs": assignment.group_bibs,
            "group": list(assignment.group.all()),
            "own_children": list(evaluator.own_children.filter(roster=tryout.roster_id)),
        }
        super().__init__(data, initial=initial)
        offer(self.fields["station"], tryout.criteria.active())
        labels = labels_in(tryout.roster)
        for name in ("group", "own_children"):
            offer(self.fields[name], tryout.roster.players.listed().only("name", "roster"), labels)


class MergeForm(forms.Form):
    walk_on = _one(_("Walk-on"))
    registration = _one(_("Is the same child as"), help_text=_("Only children who were not checked in are offered."))

    def __init__(self, data: Any = None, *, tryout: Tryout) -> None:
        super().__init__(data)
        players: QuerySet[Player] = tryout.roster.players.listed()
        labels = labels_in(tryout.roster, tryout.current_day())
        offer(self.fields["walk_on"], players.filter(walk_on=True), labels)
        offer(self.fields["registration"], players, labels)
        here, walk_ons = days_here(tryout), players.filter(walk_on=True).values_list("pk", flat=True)
        menu: Any = self.fields["registration"]
        menu.choices = [
            (pk, label)
            for pk, label in menu.choices
            if not pk or any(pk != walk_on and not here[pk] & here[walk_on] for walk_on in walk_ons)
        ]


class MoveCardsForm(forms.Form):
    source = _one(_("Cards scored under"))
    target = _one(_("Belong to"))
    swap = forms.BooleanField(label=_("And the other way round: the two were mixed up"), required=False)
    only = _several(_("Only the cards of"), _("With none ticked, everyone's cards move."))

    def __init__(self, data: Any = None, *, day: Day) -> None:
        super().__init__(data)
        labels = labels_in(day.tryout.roster, day)
        for name in ("source", "target"):
            offer(self.fields[name], day.tryout.roster.players.listed(), labels)
        offer(self.fields["only"], Evaluator.objects.filter(assignments__tryout=day.tryout_id))


class DivisionForm(forms.Form):
    player = _one(_("Player"))
    roster = _one(_("Moves to"))

    def __init__(self, data: Any = None, *, tryout: Tryout) -> None:
        super().__init__(data)
        offer(self.fields["player"], tryout.roster.players.listed(), labels_in(tryout.roster, tryout.current_day()))
        offer(self.fields["roster"], tryout.roster.league.rosters.exclude(pk=tryout.roster_id))


class PhoneFileForm(forms.Form):
    file = forms.FileField(label=_("The file from the phone"))
