"""What every page must satisfy."""

import os
from functools import cache
from pathlib import Path

DESKTOP = {"viewport": {"width": 1280, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

FIND_VIOLATIONS = """async (only) =>
  (await axe.run({resultTypes: ["violations"], preload: false, ...only})).violations.map(
    (found) => `${found.id}: ${found.nodes.slice(0, 3).map((node) => node.html.slice(0, 160)).join(" | ")}`)"""
# The dark scheme changes nothing but colours, so axe's other rules would only repeat themselves.
ABOUT_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}

# What Linux falls back to, and its like on other systems. A word that fits in these fits in any usual font.
WIDE_FONT = '"DejaVu Sans", Verdana, sans-serif'
# As long as "Sportsmanship". A longer one is somebody's name, for which a phone's column may have no room.
LONGEST_WORD = 13
# What runs on for longer without a space is an address or a token, which may break anywhere.
LONGEST_RUN = 20
FIND_BROKEN_WORDS = r"""({font, longestWord, longestRun}) => {
  const word = /[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{M}\d]{2,}/gu;
  const range = document.createRange();
  const broken = new Set();

  function isBroken(node, start, length) {
    range.setStart(node, start);
    range.setEnd(node, start + length);
    const [first, ...rest] = [...range.getClientRects()].filter((box) => box.width > 0);
    return rest.some((box) => box.top >= first.top + first.height / 2);
  }

  document.documentElement.style.setProperty("--font", font);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!node.parentElement.checkVisibility()) continue;
    for (const run of node.data.matchAll(/\S+/g)) {
      if (run[0].length > longestRun || run[0].includes("@")) continue;
      for (const found of run[0].matchAll(word)) {
        const {length} = found[0];
        if (length <= longestWord && isBroken(node, run.index + found.index, length)) broken.add(found[0]);
      }
    }
  }
  document.documentElement.style.removeProperty("--font");
  return [...broken];
}"""


@cache
def _axe():
    return (Path(__file__).parent / "vendor/axe-core/axe.min.js").read_text(encoding="utf-8")


def broken_words(page):
    """The words that start on one line and end on the next, with the page set in a wide font."""
    limits = {"longestWord": LONGEST_WORD, "longestRun": LONGEST_RUN}
    return page.evaluate(FIND_BROKEN_WORDS, {"font": WIDE_FONT, **limits})


def check_layout(page, name):
    """Nothing scrolls sideways and no word is broken. SCREENSHOTS names a folder for pictures."""
    width = page.viewport_size["width"]
    page.wait_for_function("() => !document.querySelector('.htmx-settling, .htmx-swapping')")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width, f"{name} scrolls sideways"
    broken = broken_words(page)
    assert broken == [], f"{name} breaks words at {width} px: {broken}"


def check_page(page, name):
    """The layout is sound, and axe finds nothing, light or dark."""
    check_layout(page, name)
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    for scheme, only in (("dark", ABOUT_COLOUR), ("light", {})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = page.evaluate(FIND_VIOLATIONS, only)
        assert violations == [], f"{name}, {scheme}: {violations}"
