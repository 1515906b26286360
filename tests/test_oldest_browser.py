"""The pages work from iOS 15.4. No test can run that, so this looks for what came later, by MDN's tables."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parent.parent / "static"
LATER = {
    "js": [
        r"AbortSignal\.(timeout|any)",
        r"requestSubmit|showPicker|checkVisibility|(show|toggle)Popover|startViewTransition",
        r"\.(toSorted|toReversed|toSpliced|isWellFormed|union|intersection|difference|isSubsetOf)\(",
        r"(Object|Map)\.groupBy|Array\.fromAsync|Promise\.(withResolvers|try)|URL\.(canParse|parse)",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|reduce|toArray)\(",
        r"requestIdleCallback|OffscreenCanvas|CompressionStream|\.roundRect\(",
        r"\(\?<[=!]",
        r"static \{",
    ],
    "css": [
        r"\dcq[iwh]|subgrid",
        # A tint or a shadow can go missing, but not a text's colour or a border.
        r"(?<![\w-])(color|border[\w-]*|--[\w-]+):[^;]*color-mix\(",
        # The board's make a row of players shorter, which reads well without them.
        r"@container(?![^{]*\{\s*\.player )",
        r"light-dark\(|@property|@scope|@starting-style",
        r"@media[^{]*[<>]",
        r"(?m)^\s*&",
    ],
}
# What stands inside this has a plainer rule before it.
ASKED_FIRST = re.compile(r"@supports .*?^}", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("kind", LATER)
def test_nothing_needs_a_later_safari(kind):
    sources = {
        str(file.relative_to(STATIC)): ASKED_FIRST.sub("", file.read_text(encoding="utf-8"))
        for file in STATIC.rglob(f"*.{kind}")
    }
    assert len(sources) > 10
    found = [
        (name, hit[0]) for name, text in sources.items() for each in LATER[kind] for hit in re.finditer(each, text)
    ]
    assert found == []
