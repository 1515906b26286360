from rosters.web.forms import ActionForm, IdIfSent, IfSent, Pressed, SeenForm, Text, Texts


class PagesForm(ActionForm):
    """The page that each of the review's two lists is on."""

    open = IfSent()
    taken = IfSent()


class NewRequestForm(ActionForm):
    asker = Text()
    wanted = Text()
    kind = Text()


class MatchForm(ActionForm):
    """A suggestion that was clicked, or else a typed name."""

    player = IdIfSent()
    coach = IdIfSent()
    team = IdIfSent()
    wanted = Text()


class DecisionForm(ActionForm):
    action = Text()


class SiblingsForm(SeenForm):
    turn_down = Texts()
    keep = Texts()
    all = Pressed()
