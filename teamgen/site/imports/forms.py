from rosters.parsing.files.plain_text import ENCODINGS
from rosters.web.forms import (
    ActionForm,
    IfSent,
    Text,
)


class SourceForm(ActionForm):
    """What to read, and how. The preview's other controls depend on the file: see `rosters.imports.forms`."""

    text = Text()
    encoding = Text()
    sheet = IfSent()
    action = Text()
    season = Text()

    def clean_encoding(self) -> str:
        encoding: str = self.cleaned_data["encoding"]
        return encoding if encoding in ENCODINGS else ""
