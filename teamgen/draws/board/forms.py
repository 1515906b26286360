from rosters.web.forms import ActionForm, IfSent, Number, NumberIfSent, Pressed, Text, whole_number


class Moves(IfSent):
    """Each player's new team, sent as "3:0,7:1"."""

    def to_python(self, value: str | None) -> dict[int, int] | None:
        if value is None:
            return None
        pairs = [pair.partition(":") for pair in value.split(",")]
        return {whole_number(player): whole_number(team) for player, _colon, team in pairs}


class ChangeForm(ActionForm):
    """Every change names the revision that its author saw."""

    revision = Number()


class SuggestionForm(ActionForm):
    moves = Moves()
    # For a move across a line.
    reason = Text()


class MoveForm(ActionForm):
    """A player goes to a team, or else changes places with another."""

    player = Number()
    team = NumberIfSent()
    other = IfSent()
    alone = Pressed()


class LockForm(ActionForm):
    player = Number()
    unlock = Pressed()
