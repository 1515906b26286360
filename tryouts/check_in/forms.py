from rosters.web.forms import ActionForm, IdIfSent, IfSent, Pressed, SeenForm, Text


class MarkForm(SeenForm):
    """Without `present`, only the bib changes."""

    present = IfSent()
    bib = Text()
    bibs_from = Text()
    # The day whose table sent it, which can be another division's.
    day = IdIfSent()


class WalkOnForm(ActionForm):
    # That division's day.
    division = IdIfSent()
    name = Text()
    bib = Text()
    gender = Text()
    role = Text()
    bibs_from = Text()


class BibsForm(ActionForm):
    """Takes all bibs back, hands out those of an earlier day, or counts up from the first."""

    clear = Pressed()
    earlier = IdIfSent()
    first = Text()
    present_only = Pressed()


class LinkForm(ActionForm):
    action = Text()
