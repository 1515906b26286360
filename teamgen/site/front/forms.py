from dataclasses import dataclass

from rosters.forms import PlayingForm
from rosters.web.forms import ActionForm, Pressed, Text, Texts
from rosters.web.requests import WebRequest


class MoveListForm(ActionForm):
    league = Text()


class ChangedOptionForm(ActionForm):
    changed = Text()


class ToolForm(ActionForm):
    paste = Text()
    line = Text()
    action = Text()
    # Sent by a list's own page, which has saved each option as it changed.
    saves_options = Pressed()
    # Each offer has a field to say that the page made it, and one for the answer.
    repeats_seen = Pressed()
    keep_both = Pressed()
    removed_seen = Pressed()
    bring_back = Pressed()


@dataclass(frozen=True)
class Typed:
    """What the tool's boxes and buttons sent."""

    paste: str
    line: str
    action: str
    saves_options: bool
    repeats_seen: bool
    keep_both: bool
    removed_seen: bool
    bring_back: bool

    @classmethod
    def read(cls, request: WebRequest) -> "Typed":
        return cls(**ToolForm.read(request))

    @property
    def text(self) -> str:
        return "\n".join(box for box in (self.paste, self.line) if box.strip())

    @property
    def brings_back(self) -> bool | None:
        """None until the page has made the offer."""
        return self.bring_back if self.removed_seen else None


class TonightForm(PlayingForm):
    """Every button sends the ticks as the page has them."""

    playing = Texts()
    newcomer = Text()
    action = Text()
