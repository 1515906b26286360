"""What comes out of the printer."""

import os
import re
from pathlib import Path


def printed_pages(page, name, paper="Letter"):
    """How many sheets the page takes. Letter is shorter than A4, and A4 narrower."""
    document = page.pdf(format=paper)
    if folder := os.environ.get("SCREENSHOTS"):
        (Path(folder) / f"{name}-{paper}.pdf").write_bytes(document)
    return len(re.findall(rb"/Type\s*/Page\b", document))
