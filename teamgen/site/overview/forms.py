from rosters.web.forms import ActionForm, IdIfSent, Pressed, SeenForm, Text, Texts


class ChosenForm(ActionForm):
    """The divisions that are ticked, each by the state that the page showed of it."""

    chosen = Texts()


class PairingForm(SeenForm):
    without = Texts()


class WaiverForm(ActionForm):
    undo = Pressed()


class ReviewForm(ActionForm):
    # Without one, it is for every division.
    division = IdIfSent()
    action = Text()
